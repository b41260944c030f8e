version: 2
models:
- name: stg_supplier_forms
  columns:
  - name: supplier_id
    data_tests:
    - unique
    - not_null
