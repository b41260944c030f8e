version: 2
models:
- name: auction_lot_sales
  description: Sold lots.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - lot_id
        - sold_on
