version: 2
models:
- name: stg_laundry_contracts
  columns:
  - name: contract_id
    data_tests:
    - unique
    - not_null
