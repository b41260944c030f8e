version: 2
models:
- name: daily_silo_stock
  description: Daily stock of each silo.
  columns:
  - name: day
    data_tests:
    - not_null
  - name: silo_id
    data_tests:
    - not_null
  - name: tonnes
    data_tests:
    - not_null
