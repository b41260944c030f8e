version: 2
models:
- name: boiler_service_overview
  description: One row per boiler with its recently closed and its open repair jobs.
  columns:
  - name: boiler_id
    data_tests:
    - unique
    - not_null
    - relationships:
        arguments:
          to: ref('stg_boiler_units')
          field: boiler_id
  - name: jobs_last_15_days
    data_tests:
    - not_null
  - name: open_jobs
    data_tests:
    - not_null
