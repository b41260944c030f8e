version: 2
models:
- name: stg_tariff_headings
  columns:
  - name: heading
    data_tests:
    - unique
    - not_null
- name: stg_import_lines
  columns:
  - name: line_id
    data_tests:
    - unique
    - not_null
