version: 2
models:
- name: stg_spa_vouchers
  columns:
  - name: voucher_id
    data_tests:
    - unique
    - not_null
