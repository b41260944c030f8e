version: 2
models:
- name: stg_radio_track_plays
  columns:
  - name: play_id
    data_tests:
    - unique
    - not_null
