version: 2
models:
- name: stg_eye_observations
  columns:
  - name: observation_id
    data_tests:
    - unique
    - not_null
