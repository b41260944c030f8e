version: 2
models:
- name: stg_careplan_people
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
- name: stg_careplan_activity
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
- name: stg_careplan_networks
  columns:
  - name: network_code
    data_tests:
    - unique
    - not_null
