version: 2
models:
- name: stg_runners
  columns:
  - name: runner_id
    data_tests:
    - unique
    - not_null
- name: stg_race_finishes
  columns:
  - name: finish_id
    data_tests:
    - unique
    - not_null
