version: 2
models:
- name: piano_tuning_bills
  columns:
  - name: tuning_id
    data_tests:
    - unique
    - not_null
  - name: total_due
    data_tests:
    - not_null
