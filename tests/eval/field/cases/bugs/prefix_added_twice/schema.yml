version: 2
models:
- name: ledgerline_transactions
  columns:
  - name: call_date
    data_tests:
    - not_null
