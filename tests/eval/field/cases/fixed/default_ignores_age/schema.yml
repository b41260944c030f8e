version: 2
models:
- name: bus_pass_schemes
  columns:
  - name: holder_id
    data_tests:
    - unique
    - not_null
  - name: scheme
    data_tests:
    - not_null
