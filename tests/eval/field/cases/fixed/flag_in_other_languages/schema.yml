version: 2
models:
- name: fieldcrew_users
  description: Users from the field-service API, cleaned.
  columns:
  - name: account_id
    data_tests:
    - unique
    - not_null
  - name: is_active
    data_tests:
    - not_null
