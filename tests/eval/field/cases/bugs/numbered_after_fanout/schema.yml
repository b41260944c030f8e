version: 2
models:
- name: relay_leg_costs
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - job_id
        - leg_no
