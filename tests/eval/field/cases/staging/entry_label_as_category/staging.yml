version: 2
models:
- name: stg_advice_meetings
  columns:
  - name: meeting_id
    data_tests:
    - unique
    - not_null
