version: 2
models:
- name: stg_glazing_partner_jobs
  columns:
  - name: job_id
    data_tests:
    - unique
    - not_null
- name: stg_glazing_own_jobs
  columns:
  - name: job_id
    data_tests:
    - unique
    - not_null
- name: stg_glazing_tariffs
  columns:
  - name: job_kind
    data_tests:
    - unique
    - not_null
