version: 2
models:
- name: stg_linen_products
  columns:
  - name: product_id
    data_tests:
    - unique
    - not_null
- name: stg_linen_sale_lines
  columns:
  - name: line_id
    data_tests:
    - unique
    - not_null
- name: stg_linen_report_days
  columns:
  - name: report_date
    data_tests:
    - unique
    - not_null
