version: 2
models:
- name: savings_club_returns
  columns:
  - name: saver_id
    data_tests:
    - unique
    - not_null
