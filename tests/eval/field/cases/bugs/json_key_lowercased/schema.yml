version: 2
models:
- name: archive_box_reads
  columns:
  - name: read_id
    data_tests:
    - unique
    - not_null
