version: 2
models:
- name: hall_hire_ledger
  columns:
  - name: entry_id
    data_tests:
    - not_null
