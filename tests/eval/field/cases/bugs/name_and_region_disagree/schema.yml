version: 2
models:
- name: choir_monthly_members
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - singer_id
        - month_end
  columns:
  - name: branch
    data_tests:
    - not_null
