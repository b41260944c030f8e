version: 2
models:
- name: advice_meetings_clean
  description: Advice meetings with simplified modes.
  columns:
  - name: meeting_id
    data_tests:
    - unique
    - not_null
  - name: client_id
    data_tests:
    - not_null
