version: 2
models:
- name: tollway_metrics
  description: Metrics of the toll network.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - network
        - usage_date
  - expression_is_true:
      arguments:
        expression: usage_date = cast(usage_date as date)
  columns:
  - name: usage_date
    data_tests:
    - not_null
  - name: network
    data_tests:
    - not_null
