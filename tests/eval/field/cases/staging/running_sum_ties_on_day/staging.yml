version: 2
models:
- name: stg_cellar_goods_in
  columns:
  - name: receipt_id
    data_tests:
    - unique
    - not_null
- name: stg_cellar_balances
  columns:
  - name: sku
    data_tests:
    - unique
    - not_null
