version: 2
models:
- name: stg_bridge_defects
  columns:
  - name: defect_id
    data_tests:
    - unique
    - not_null
