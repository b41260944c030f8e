version: 2
models:
- name: stg_museum_web_events
  columns:
  - name: event_id
    data_tests:
    - unique
    - not_null
- name: stg_museum_view_engagement
  columns:
  - name: view_id
    data_tests:
    - unique
    - not_null
