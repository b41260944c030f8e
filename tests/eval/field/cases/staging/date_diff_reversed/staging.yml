version: 2
models:
- name: stg_driving_pupils
  columns:
  - name: pupil_id
    data_tests:
    - unique
    - not_null
- name: stg_driving_lessons
  columns:
  - name: lesson_id
    data_tests:
    - unique
    - not_null
