version: 2
models:
- name: stg_job_applications
  columns:
  - name: application_id
    data_tests:
    - unique
    - not_null
- name: stg_applicant_origins
  columns:
  - name: origin
    data_tests:
    - unique
    - not_null
