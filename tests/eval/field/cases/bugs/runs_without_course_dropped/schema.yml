version: 2
models:
- name: workshop_booking_report
  description: Bookings on every platform, with their run, course and award.
  columns:
  - name: platform
    data_tests:
    - not_null
  - name: has_award
    data_tests:
    - not_null
