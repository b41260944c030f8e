version: 2
models:
- name: stg_seed_trials
  columns:
  - name: trial_id
    data_tests:
    - unique
    - not_null
