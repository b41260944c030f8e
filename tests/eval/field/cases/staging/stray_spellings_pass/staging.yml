version: 2
models:
- name: stg_fine_disputes
  columns:
  - name: dispute_id
    data_tests:
    - unique
    - not_null
