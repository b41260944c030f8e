version: 2
models:
- name: stg_poster_scans
  columns:
  - name: scan_id
    data_tests:
    - unique
    - not_null
