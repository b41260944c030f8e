version: 2
models:
- name: stg_archive_read_log
  columns:
  - name: read_id
    data_tests:
    - unique
    - not_null
