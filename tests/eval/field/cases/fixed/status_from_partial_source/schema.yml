version: 2
models:
- name: active_fleet_cars
  description: Cars in active use.
  columns:
  - name: car_id
    data_tests:
    - unique
    - not_null
  - name: is_active
    data_tests:
    - not_null
