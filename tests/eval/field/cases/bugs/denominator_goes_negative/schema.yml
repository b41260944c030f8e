version: 2
models:
- name: depot_bay_pressure
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - bay_id
        - stock_date
