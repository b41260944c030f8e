version: 2
models:
- name: chess_signups
  description: Sign-ups across all platforms, one row each.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - signup_id
        - platform
  columns:
  - name: signup_key
    data_tests:
    - unique
    - not_null
  - name: signup_id
    data_tests:
    - not_null
  - name: platform
    data_tests:
    - not_null
