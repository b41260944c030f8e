version: 2
models:
- name: stg_pizza_orders
  columns:
  - name: order_id
    data_tests:
    - unique
    - not_null
- name: stg_pizza_dispatches
  columns:
  - name: dispatch_id
    data_tests:
    - unique
    - not_null
