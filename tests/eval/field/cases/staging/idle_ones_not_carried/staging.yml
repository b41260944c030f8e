version: 2
models:
- name: stg_piano_practice
  columns:
  - name: practice_id
    data_tests:
    - unique
    - not_null
