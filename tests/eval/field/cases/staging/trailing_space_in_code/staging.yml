version: 2
models:
- name: stg_patient_language_feed
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
- name: stg_patient_language_names
  columns:
  - name: language_code
    data_tests:
    - unique
    - not_null
