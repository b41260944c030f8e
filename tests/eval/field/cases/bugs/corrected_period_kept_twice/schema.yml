version: 2
models:
- name: tenant_addresses
  description: Addresses of people, from the national register.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - row_id
        - person_id
  columns:
  - name: row_id
    data_tests:
    - not_null
  - name: person_id
    data_tests:
    - not_null
