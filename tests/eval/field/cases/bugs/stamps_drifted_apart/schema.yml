version: 2
models:
- name: buoy_daily_endpoints
  description: Endpoints polled on each day.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - run_date
        - endpoint
  columns:
  - name: endpoint
    data_tests:
    - not_null
