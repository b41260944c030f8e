version: 2
models:
- name: bridge_top_priorities
  columns:
  - name: bridge_id
    data_tests:
    - unique
    - not_null
  - name: top_priority_code
    data_tests:
    - not_null
