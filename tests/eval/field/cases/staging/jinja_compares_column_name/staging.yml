version: 2
models:
- name: stg_piano_tunings
  columns:
  - name: tuning_id
    data_tests:
    - unique
    - not_null
