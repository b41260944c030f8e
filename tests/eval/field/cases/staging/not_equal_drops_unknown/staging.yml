version: 2
models:
- name: stg_door_swipes
  columns:
  - name: swipe_id
    data_tests:
    - unique
    - not_null
