version: 2
models:
- name: stg_coach_legs
  columns:
  - name: leg_id
    data_tests:
    - unique
    - not_null
- name: stg_coach_journeys
  columns:
  - name: journey_id
    data_tests:
    - unique
    - not_null
