version: 2
models:
- name: scaffold_site_status
  columns:
  - name: site_id
    data_tests:
    - unique
    - not_null
  - name: is_active
    data_tests:
    - not_null
