version: 2
models:
- name: hourly_charger_use
  description: Charging by hour and charger.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - use_hour
        - charger_id
  columns:
  - name: use_hour
    data_tests:
    - not_null
  - name: charger_id
    data_tests:
    - not_null
  - name: sessions
    data_tests:
    - not_null
  - name: kwh
    data_tests:
    - not_null
