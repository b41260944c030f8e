version: 2
models:
- name: stg_resident_notes
  columns:
  - name: note_id
    data_tests:
    - unique
    - not_null
