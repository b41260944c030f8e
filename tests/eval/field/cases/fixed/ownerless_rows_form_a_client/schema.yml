version: 2
models:
- name: laundry_main_contracts
  description: 'The main active contract of each client: the one that ends last, then the one that started last.'
  columns:
  - name: client_id
    data_tests:
    - unique
  - name: contract_id
    data_tests:
    - unique
    - not_null
  - name: is_active
    data_tests:
    - not_null
  - name: created_at
    data_tests:
    - not_null
