version: 2
models:
- name: stg_marina_berths
  columns:
  - name: berth_id
    data_tests:
    - unique
    - not_null
- name: stg_marina_berth_reviews
  columns:
  - name: berth_id
    data_tests:
    - unique
    - not_null
