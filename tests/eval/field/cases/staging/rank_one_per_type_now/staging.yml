version: 2
models:
- name: stg_motoring_pupils
  columns:
  - name: pupil_id
    data_tests:
    - unique
    - not_null
- name: stg_driving_best_scores
  columns:
  - name: pupil_id
    data_tests:
    - unique
    - not_null
