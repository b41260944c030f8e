version: 2
models:
- name: adult_horse_condition
  description: Condition index of horses aged four and over.
  columns:
  - name: measure_id
    data_tests:
    - unique
    - not_null
  - name: horse_id
    data_tests:
    - not_null
  - name: age_years
    data_tests:
    - not_null
  - name: condition_index
    data_tests:
    - not_null
  - name: measured_on
    data_tests:
    - not_null
