version: 2
models:
- name: dim_mooring_history
  description: History of each mooring.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - mooring_code
        - is_current
  columns:
  - name: mooring_code
    data_tests:
    - not_null
  - name: valid_from
    data_tests:
    - not_null
  - name: is_current
    data_tests:
    - not_null
