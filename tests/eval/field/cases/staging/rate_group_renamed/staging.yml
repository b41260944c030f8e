version: 2
models:
- name: stg_studio_render_jobs
  columns:
  - name: job_id
    data_tests:
    - unique
    - not_null
