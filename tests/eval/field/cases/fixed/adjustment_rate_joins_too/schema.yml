version: 2
models:
- name: campus_utility_spend
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - used_on
        - utility
  columns:
  - name: spend
    data_tests:
    - not_null
