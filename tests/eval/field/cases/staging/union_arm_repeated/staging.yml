version: 2
models:
- name: stg_commuters
  columns:
  - name: commuter_id
    data_tests:
    - unique
    - not_null
