version: 2
models:
- name: stg_workshop_courses
  columns:
  - name: course_id
    data_tests:
    - unique
    - not_null
- name: stg_workshop_runs
  columns:
  - name: run_id
    data_tests:
    - unique
    - not_null
- name: stg_workshop_bookings
  columns:
  - name: booking_id
    data_tests:
    - unique
    - not_null
- name: stg_workshop_awards
  columns:
  - name: learner_id
    data_tests:
    - unique
    - not_null
