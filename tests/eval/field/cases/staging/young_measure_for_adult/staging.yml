version: 2
models:
- name: stg_horses
  columns:
  - name: horse_id
    data_tests:
    - unique
    - not_null
- name: stg_horse_measures
  columns:
  - name: measure_id
    data_tests:
    - unique
    - not_null
