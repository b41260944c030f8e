version: 2
models:
- name: seed_germination
  description: Germination trials of seed lots.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - trial_id
        - lot_code
