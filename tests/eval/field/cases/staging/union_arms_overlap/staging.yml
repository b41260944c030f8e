version: 2
models:
- name: stg_dispenser_units
  columns:
  - name: unit_id
    data_tests:
    - unique
    - not_null
