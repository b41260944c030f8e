version: 2
models:
- name: kennel_care_days
  description: One row per boarded dog per day of care.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - dog_id
        - care_date
  columns:
  - name: dog_id
    data_tests:
    - not_null
  - name: care_date
    data_tests:
    - not_null
