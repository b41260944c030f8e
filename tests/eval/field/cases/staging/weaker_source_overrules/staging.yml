version: 2
models:
- name: stg_county_schools
  columns:
  - name: school_code
    data_tests:
    - unique
    - not_null
- name: stg_county_roll
  columns:
  - name: pupil_id
    data_tests:
    - unique
    - not_null
- name: stg_pupil_school_sightings
  columns:
  - name: sighting_id
    data_tests:
    - unique
    - not_null
