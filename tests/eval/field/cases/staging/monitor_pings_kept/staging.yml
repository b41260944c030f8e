version: 2
models:
- name: stg_permit_portal_hits
  columns:
  - name: hit_id
    data_tests:
    - unique
    - not_null
