version: 2
models:
- name: commuter_home_or_work_district
  description: Districts where a commuter lives or works.
  columns:
  - name: commuter_id
    data_tests:
    - not_null
  - name: home_or_work_district
    data_tests:
    - not_null
