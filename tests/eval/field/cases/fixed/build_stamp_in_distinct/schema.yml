version: 2
models:
- name: household_grant_status
  description: Status of households in each grant scheme.
  columns:
  - name: household_id
    data_tests:
    - not_null
  - name: scheme
    data_tests:
    - not_null
