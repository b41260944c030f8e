version: 2
models:
- name: stg_farm_fields
  columns:
  - name: field_code
    data_tests:
    - unique
    - not_null
