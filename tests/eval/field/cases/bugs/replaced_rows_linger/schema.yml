version: 2
models:
- name: camp_booking_cabins
  description: The cabin chosen for each booking.
  columns:
  - name: pick_id
    data_tests:
    - unique
    - not_null
  - name: booking_id
    data_tests:
    - not_null
