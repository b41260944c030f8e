version: 2
models:
- name: stg_camping_order_items
  columns:
  - name: item_id
    data_tests:
    - unique
    - not_null
- name: stg_camping_orders
  columns:
  - name: order_id
    data_tests:
    - unique
    - not_null
- name: stg_camping_products
  columns:
  - name: product_id
    data_tests:
    - unique
    - not_null
