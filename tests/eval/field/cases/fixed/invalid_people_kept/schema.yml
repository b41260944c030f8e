version: 2
models:
- name: recall_dashboard
  description: One row per person and triggered indicator, with full demographics and practice details.
  columns:
  - name: person_id
    data_tests:
    - not_null
  - name: indicator_id
    data_tests:
    - not_null
  - name: indicator_flag
    data_tests:
    - not_null
