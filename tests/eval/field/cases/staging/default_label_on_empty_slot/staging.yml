version: 2
models:
- name: stg_scout_guardians
  columns:
  - name: guardian_id
    data_tests:
    - unique
    - not_null
