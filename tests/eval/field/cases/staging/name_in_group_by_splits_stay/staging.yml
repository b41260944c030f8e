version: 2
models:
- name: stg_rehab_stays
  columns:
  - name: stay_id
    data_tests:
    - unique
    - not_null
- name: stg_rehab_stay_claims
  columns:
  - name: claim_id
    data_tests:
    - unique
    - not_null
- name: stg_rehab_facilities
  columns:
  - name: facility_id
    data_tests:
    - unique
    - not_null
