version: 2
models:
- name: toyshop_order_lines
  columns:
  - name: line_key
    data_tests:
    - unique
    - not_null
