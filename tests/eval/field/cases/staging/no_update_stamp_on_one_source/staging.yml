version: 2
models:
- name: stg_chess_signup_feed
  columns:
  - name: signup_id
    data_tests:
    - unique
    - not_null
