version: 2
models:
- name: stg_charger_sessions
  columns:
  - name: session_id
    data_tests:
    - unique
    - not_null
