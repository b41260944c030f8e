version: 2
models:
- name: stg_festival_slots
  columns:
  - name: slot_id
    data_tests:
    - unique
    - not_null
