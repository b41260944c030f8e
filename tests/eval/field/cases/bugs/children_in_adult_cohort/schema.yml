version: 2
models:
- name: careplan_cohort
  description: People eligible for the care programme by their conditions and clinic activity, one row each with a flag.
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
