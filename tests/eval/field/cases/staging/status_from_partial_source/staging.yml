version: 2
models:
- name: stg_fleet_cars
  columns:
  - name: car_id
    data_tests:
    - unique
    - not_null
- name: stg_car_life_status
  columns:
  - name: car_id
    data_tests:
    - unique
    - not_null
