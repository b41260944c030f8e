version: 2
models:
- name: stg_auction_sales
  columns:
  - name: lot_id
    data_tests:
    - unique
    - not_null
