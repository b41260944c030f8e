version: 2
models:
- name: stg_pottery_orders
  columns:
  - name: order_id
    data_tests:
    - unique
    - not_null
- name: stg_pottery_order_items
  columns:
  - name: item_id
    data_tests:
    - unique
    - not_null
- name: stg_pottery_freight_links
  columns:
  - name: order_id
    data_tests:
    - unique
    - not_null
