version: 2
models:
- name: resident_work_status
  description: Work status notes of residents.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - note_id
        - topic
