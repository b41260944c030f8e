version: 2
models:
- name: stg_camp_bookings
  columns:
  - name: camper_id
    data_tests:
    - unique
    - not_null
- name: stg_camp_open_days
  columns:
  - name: open_date
    data_tests:
    - unique
    - not_null
- name: stg_camp_roll_marks
  columns:
  - name: mark_id
    data_tests:
    - unique
    - not_null
