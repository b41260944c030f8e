version: 2
models:
- name: dim_coop_members
  description: Members across the register and the shop.
  columns:
  - name: member_key
    data_tests:
    - unique
    - not_null
  - name: full_name
    data_tests:
    - not_null
