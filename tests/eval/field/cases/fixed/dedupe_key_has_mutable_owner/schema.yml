version: 2
models:
- name: rep_activities_clean
  description: Sales activities, typed and cleaned from the partner files.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - activity_id
        - owner
        - activity_kind
  columns:
  - name: owner
    data_tests:
    - not_null
  - name: activity_id
    data_tests:
    - not_null
  - name: activity_kind
    data_tests:
    - not_null
