version: 2
models:
- name: qyvern_stg_shop_orders
  columns:
  - name: order_id
    tests:
    - unique
    - not_null
  - name: player_id
    tests:
    - not_null
  - name: app_kind
    tests:
    - not_null
