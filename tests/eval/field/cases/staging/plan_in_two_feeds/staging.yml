version: 2
models:
- name: stg_laundry_washes
  columns:
  - name: wash_id
    data_tests:
    - unique
    - not_null
