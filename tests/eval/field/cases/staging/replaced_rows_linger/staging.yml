version: 2
models:
- name: stg_camp_cabin_picks
  columns:
  - name: pick_id
    data_tests:
    - unique
    - not_null
