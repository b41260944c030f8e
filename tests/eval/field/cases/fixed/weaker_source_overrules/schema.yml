version: 2
models:
- name: pupil_current_schools
  columns:
  - name: pupil_id
    data_tests:
    - unique
    - not_null
