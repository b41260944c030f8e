version: 2
models:
- name: stg_buoy_poll_runs
  columns:
  - name: run_id
    data_tests:
    - unique
    - not_null
