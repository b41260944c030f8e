version: 2
models:
- name: stg_tutorial_plays
  columns:
  - name: play_id
    data_tests:
    - unique
    - not_null
