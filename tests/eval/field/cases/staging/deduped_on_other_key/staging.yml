version: 2
models:
- name: stg_coop_members
  columns:
  - name: member_id
    data_tests:
    - unique
    - not_null
- name: stg_coop_shop_logins
  columns:
  - name: login_id
    data_tests:
    - unique
    - not_null
