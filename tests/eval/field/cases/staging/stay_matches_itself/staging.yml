version: 2
models:
- name: stg_kennel_stays
  columns:
  - name: stay_id
    data_tests:
    - unique
    - not_null
- name: stg_kennel_calendar
  columns:
  - name: care_date
    data_tests:
    - unique
    - not_null
