version: 2
models:
- name: stg_library_sites
  columns:
  - name: site_id
    data_tests:
    - unique
    - not_null
- name: stg_library_hub_sheet
  columns:
  - name: site_name
    data_tests:
    - unique
    - not_null
- name: stg_library_regions
  columns:
  - name: region_id
    data_tests:
    - unique
    - not_null
