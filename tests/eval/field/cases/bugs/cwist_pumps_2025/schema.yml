version: 2
models:
- name: cwist_pumps_2025
  description: Registered pumps
  columns:
  - name: pump_id
    data_tests:
    - not_null
  - name: pump_name
    data_tests:
    - not_null
  - name: pump_class
    data_tests:
    - not_null
  - name: province
    data_tests:
    - not_null
