version: 2
models:
- name: daily_timber_prices
  description: One price for each day and product.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - quoted_on
        - product
