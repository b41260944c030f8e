version: 2
models:
- name: learner_practice_days
  description: Daily and rolling practice of each learner.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - learner_id
        - day
