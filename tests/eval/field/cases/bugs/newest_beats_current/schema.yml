version: 2
models:
- name: dental_person_months
  description: One row per person per month of active registration, with demographics.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - person_id
        - month_end
  columns:
  - name: person_id
    data_tests:
    - not_null
  - name: month_end
    data_tests:
    - not_null
