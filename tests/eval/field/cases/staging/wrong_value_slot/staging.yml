version: 2
models:
- name: stg_cab_trips
  columns:
  - name: trip_id
    data_tests:
    - unique
    - not_null
