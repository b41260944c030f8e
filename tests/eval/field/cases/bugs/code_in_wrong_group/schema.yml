version: 2
models:
- name: guild_pension_tables
  columns:
  - name: member_id
    data_tests:
    - unique
    - not_null
  - name: rate_table
    data_tests:
    - not_null
