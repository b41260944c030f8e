version: 2
models:
- name: stg_savings_club_events
  columns:
  - name: event_id
    data_tests:
    - unique
    - not_null
