version: 2
models:
- name: stg_alarm_records
  columns:
  - name: record_id
    data_tests:
    - unique
    - not_null
