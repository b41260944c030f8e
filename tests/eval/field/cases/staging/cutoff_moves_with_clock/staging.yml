version: 2
models:
- name: stg_spa_credits
  columns:
  - name: credit_id
    data_tests:
    - unique
    - not_null
