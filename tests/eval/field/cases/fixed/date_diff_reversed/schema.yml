version: 2
models:
- name: pupil_progress
  description: Pupils with their lessons and the days they took to pass.
  columns:
  - name: pupil_id
    data_tests:
    - unique
  - name: full_name
    data_tests:
    - not_null
