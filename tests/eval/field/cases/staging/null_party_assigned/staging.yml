version: 2
models:
- name: stg_tutoring_hours
  columns:
  - name: booking_id
    data_tests:
    - unique
    - not_null
