version: 2
models:
- name: glazing_jobs
  description: Jobs from both systems; the basis for operating figures, partner billing and bonuses.
  columns:
  - name: job_key
    data_tests:
    - unique
    - not_null
  - name: job_id
    data_tests:
    - not_null
  - name: job_source
    data_tests:
    - not_null
    - accepted_values:
        arguments:
          values:
          - partner
          - own
