version: 2
models:
- name: tackle_sales_live
  description: 'Live sales: the sales lines of today''s orders, with an order count.'
  data_tests:
  - expression_is_true:
      arguments:
        expression: line_total >= 0
  columns:
  - name: sold_at
    data_tests:
    - not_null
  - name: product_id
    data_tests:
    - not_null
  - name: order_id
    data_tests:
    - not_null
