version: 2
models:
- name: camp_daily_roll
  description: One row per booked camper per open day, with the roll mark where one was taken.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - camper_id
        - open_date
  columns:
  - name: camper_id
    data_tests:
    - not_null
  - name: open_date
    data_tests:
    - not_null
