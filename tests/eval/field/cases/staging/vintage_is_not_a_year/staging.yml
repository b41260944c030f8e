version: 2
models:
- name: stg_school_data_vintages
  columns:
  - name: year
    data_tests:
    - unique
    - not_null
