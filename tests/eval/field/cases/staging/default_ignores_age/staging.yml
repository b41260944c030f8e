version: 2
models:
- name: stg_bus_pass_holders
  columns:
  - name: holder_id
    data_tests:
    - unique
    - not_null
