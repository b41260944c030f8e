version: 2
models:
- name: stg_lift_fault_reports
  columns:
  - name: fault_id
    data_tests:
    - unique
    - not_null
