version: 2
models:
- name: daily_machine_fees
  description: Fees by day and machine.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - fee_date
        - machine_id
  columns:
  - name: fee_date
    data_tests:
    - not_null
  - name: machine_id
    data_tests:
    - not_null
  - name: jobs
    data_tests:
    - not_null
  - name: total_fee
    data_tests:
    - not_null
