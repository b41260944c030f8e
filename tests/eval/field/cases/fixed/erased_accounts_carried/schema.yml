version: 2
models:
- name: spa_vouchers_to_move
  description: Vouchers to move to the new booking system.
  columns:
  - name: voucher_id
    data_tests:
    - unique
    - not_null
  - name: holder_email
    data_tests:
    - not_null
