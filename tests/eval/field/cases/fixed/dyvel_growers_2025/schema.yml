version: 2
models:
- name: dyvel_growers_2025
  description: Registered growers
  columns:
  - name: grower_id
    data_tests:
    - not_null
  - name: grower_name
    data_tests:
    - not_null
  - name: province
    data_tests:
    - not_null
  - name: district
    data_tests:
    - not_null
