version: 2
models:
- name: diploma_pass_transfers
  description: Programme passes to be moved to the new platform.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - learner_id
        - programme_title
