version: 2
models:
- name: parking_meter_health
  description: Sample counts by meter, with a diagnosis based on them.
  columns:
  - name: status
    data_tests:
    - not_null
