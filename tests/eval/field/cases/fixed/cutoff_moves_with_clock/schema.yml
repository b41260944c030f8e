version: 2
models:
- name: spa_credits_to_carry
  description: Credits to carry over to the new booking system.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - email
        - treatment
