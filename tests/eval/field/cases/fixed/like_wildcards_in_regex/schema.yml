version: 2
models:
- name: museum_page_views
  description: Page views of the current run, one row each.
  columns:
  - name: view_id
    data_tests:
    - unique
    - not_null
  - name: event_id
    data_tests:
    - unique
    - not_null
  - name: session_id
    data_tests:
    - not_null
  - name: viewed_at
    data_tests:
    - not_null
  - name: page_path
    data_tests:
    - not_null
  - name: view_in_session
    data_tests:
    - not_null
  - name: engaged_seconds
    data_tests:
    - not_null
