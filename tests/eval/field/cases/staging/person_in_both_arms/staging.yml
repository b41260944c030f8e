version: 2
models:
- name: stg_postal_donors
  columns:
  - name: donor_id
    data_tests:
    - unique
    - not_null
- name: stg_online_donors
  columns:
  - name: donor_id
    data_tests:
    - unique
    - not_null
