version: 2
models:
- name: incinerator_daily
  columns:
  - name: stat_date
    data_tests:
    - not_null
  - name: loads
    data_tests:
    - not_null
