version: 2
models:
- name: regatta_final_ratings
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - regatta_id
        - lane_rank
  columns:
  - name: rating
    data_tests:
    - not_null
