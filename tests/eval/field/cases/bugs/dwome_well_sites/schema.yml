version: 2
models:
- name: dwome_well_sites
  description: Well sites
  columns:
  - name: site_id
    data_tests:
    - not_null
  - name: well
    data_tests:
    - not_null
