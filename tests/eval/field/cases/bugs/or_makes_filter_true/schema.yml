version: 2
models:
- name: weir_stuck_gauges
  description: Sums the absolute change in flow over four readings and keeps the least sum per gauge and day; zero suggests a stuck gauge.
  columns:
  - name: gauge_id
    data_tests:
    - not_null
  - name: read_date
    data_tests:
    - not_null
