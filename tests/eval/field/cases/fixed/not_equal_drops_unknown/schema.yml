version: 2
models:
- name: office_entries
  columns:
  - name: swipe_id
    data_tests:
    - unique
    - not_null
  - name: badge_id
    data_tests:
    - not_null
