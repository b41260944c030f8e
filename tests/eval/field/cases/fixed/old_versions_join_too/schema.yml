version: 2
models:
- name: guided_walk_roster
  columns:
  - name: signup_id
    data_tests:
    - not_null
