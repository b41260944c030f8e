version: 2
models:
- name: stg_silo_days
  columns:
  - name: day
    data_tests:
    - unique
    - not_null
