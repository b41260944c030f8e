version: 2
models:
- name: mwulk_fct_order_line
  columns:
  - name: line_id
    tests:
    - unique
    - not_null
  - name: ordered_on
    tests:
    - not_null
