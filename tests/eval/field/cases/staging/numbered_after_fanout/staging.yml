version: 2
models:
- name: stg_relay_dispatch_calls
  columns:
  - name: call_id
    data_tests:
    - unique
    - not_null
