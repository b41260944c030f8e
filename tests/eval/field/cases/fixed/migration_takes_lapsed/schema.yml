version: 2
models:
- name: veg_boxes_to_move
  description: Box subscriptions to move to the new shop.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - email
        - round_code
