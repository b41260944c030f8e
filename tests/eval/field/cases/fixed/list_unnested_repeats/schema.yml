version: 2
models:
- name: fct_lift_faults
  description: Reported lift faults.
  columns:
  - name: fault_id
    data_tests:
    - not_null
