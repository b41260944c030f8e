version: 2
models:
- name: pension_base_weights
  description: Demographic risk weights of members, for each model version.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - member_id
        - model_version
