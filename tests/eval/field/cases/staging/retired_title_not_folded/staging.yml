version: 2
models:
- name: stg_diploma_programmes
  columns:
  - name: programme_id
    data_tests:
    - unique
    - not_null
- name: stg_diploma_passes
  columns:
  - name: pass_id
    data_tests:
    - unique
    - not_null
