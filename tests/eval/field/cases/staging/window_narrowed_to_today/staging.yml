version: 2
models:
- name: stg_tackle_sales
  columns:
  - name: line_id
    data_tests:
    - unique
    - not_null
