version: 2
models:
- name: stg_knitwear_lines
  columns:
  - name: line_id
    data_tests:
    - unique
    - not_null
- name: stg_knitwear_products
  columns:
  - name: product_id
    data_tests:
    - unique
    - not_null
- name: stg_knitwear_sales
  columns:
  - name: sale_id
    data_tests:
    - unique
    - not_null
