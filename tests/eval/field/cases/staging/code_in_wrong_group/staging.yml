version: 2
models:
- name: stg_guild_pensioners
  columns:
  - name: member_id
    data_tests:
    - unique
    - not_null
