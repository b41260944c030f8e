version: 2
models:
- name: stg_recall_flags
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
- name: stg_recall_demographics
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
- name: stg_recall_conditions
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
