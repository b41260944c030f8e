version: 2
models:
- name: stg_pension_members
  columns:
  - name: member_id
    data_tests:
    - unique
    - not_null
