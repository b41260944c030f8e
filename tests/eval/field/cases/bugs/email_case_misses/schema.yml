version: 2
models:
- name: fct_race_finishes
  description: One row for each finish.
  columns:
  - name: finish_id
    data_tests:
    - unique
    - not_null
  - name: race
    data_tests:
    - not_null
  - name: runner_id
    data_tests:
    - relationships:
        arguments:
          to: ref('stg_runners')
          field: runner_id
