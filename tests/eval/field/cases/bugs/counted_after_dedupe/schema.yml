version: 2
models:
- name: policy_summary
  description: One row for each policy and term.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - policy_no
        - term
