version: 2
models:
- name: marina_berth_kinds
  columns:
  - name: berth_id
    data_tests:
    - unique
    - not_null
