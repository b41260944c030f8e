version: 2
models:
- name: stg_allotment_lettings
  columns:
  - name: letting_id
    data_tests:
    - unique
    - not_null
