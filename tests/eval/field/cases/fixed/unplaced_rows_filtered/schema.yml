version: 2
models:
- name: festival_programme
  columns:
  - name: slot_id
    data_tests:
    - unique
    - not_null
