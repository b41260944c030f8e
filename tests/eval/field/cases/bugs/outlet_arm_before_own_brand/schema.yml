version: 2
models:
- name: knitwear_order_lines
  columns:
  - name: line_id
    data_tests:
    - unique
    - not_null
