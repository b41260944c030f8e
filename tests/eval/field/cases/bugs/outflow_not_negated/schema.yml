version: 2
models:
- name: yard_pallet_balances
  description: Pallets held by each yard.
  columns:
  - name: moved_on
    data_tests:
    - not_null
  - name: site
    data_tests:
    - not_null
  - name: balance
    data_tests:
    - not_null
