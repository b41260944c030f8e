version: 2
models:
- name: stg_ward_diagnoses
  columns:
  - name: diagnosis_id
    data_tests:
    - unique
    - not_null
