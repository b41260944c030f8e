version: 2
models:
- name: poster_scan_venues
  columns:
  - name: scan_id
    data_tests:
    - unique
    - not_null
