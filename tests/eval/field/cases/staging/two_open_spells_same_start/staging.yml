version: 2
models:
- name: stg_choir_placements
  columns:
  - name: placement_id
    data_tests:
    - unique
    - not_null
- name: stg_choir_singers
  columns:
  - name: singer_id
    data_tests:
    - unique
    - not_null
- name: stg_choir_list
  columns:
  - name: choir_id
    data_tests:
    - unique
    - not_null
