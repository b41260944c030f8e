version: 2
models:
- name: stg_dental_people
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
- name: stg_dental_months
  columns:
  - name: month_end
    data_tests:
    - unique
    - not_null
