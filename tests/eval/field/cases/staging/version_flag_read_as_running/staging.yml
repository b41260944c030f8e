version: 2
models:
- name: stg_evening_runs
  columns:
  - name: run_id
    data_tests:
    - unique
    - not_null
- name: stg_evening_signups
  columns:
  - name: signup_id
    data_tests:
    - unique
    - not_null
