version: 2
models:
- name: stg_salon_visits
  columns:
  - name: visit_id
    data_tests:
    - unique
    - not_null
