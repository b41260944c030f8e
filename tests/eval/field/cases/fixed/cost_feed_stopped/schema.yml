version: 2
models:
- name: pottery_sales_freight
  description: Sales lines from the shop and warehouse systems, with freight shared out by weight.
  data_tests:
  - expression_is_true:
      arguments:
        expression: row_total >= 0
  columns:
  - name: item_id
    data_tests:
    - not_null
  - name: order_id
    data_tests:
    - not_null
  - name: ordered_on
    data_tests:
    - not_null
