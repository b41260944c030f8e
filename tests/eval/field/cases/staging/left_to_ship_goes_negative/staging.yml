version: 2
models:
- name: stg_toyshop_order_items
  columns:
  - name: item_id
    data_tests:
    - unique
    - not_null
- name: stg_toyshop_orders
  columns:
  - name: order_id
    data_tests:
    - unique
    - not_null
