version: 2
models:
- name: stg_hall_hire_entries
  columns:
  - name: entry_id
    data_tests:
    - unique
    - not_null
