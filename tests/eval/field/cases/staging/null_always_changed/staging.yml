version: 2
models:
- name: stg_moorings
  columns:
  - name: mooring_code
    data_tests:
    - unique
    - not_null
