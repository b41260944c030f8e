version: 2
models:
- name: fct_laundry_washes
  description: Paid washes with the price plan that applied.
  columns:
  - name: wash_id
    data_tests:
    - not_null
