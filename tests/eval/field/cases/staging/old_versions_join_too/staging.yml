version: 2
models:
- name: stg_guided_walk_signups
  columns:
  - name: signup_id
    data_tests:
    - unique
    - not_null
