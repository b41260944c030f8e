version: 2
models:
- name: pub_keg_balances
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - pub_id
        - beer
