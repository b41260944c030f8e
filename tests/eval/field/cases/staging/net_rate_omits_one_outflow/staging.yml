version: 2
models:
- name: stg_bakery_cabinets
  columns:
  - name: cabinet_id
    data_tests:
    - unique
    - not_null
- name: stg_bakery_cabinet_moves
  columns:
  - name: move_id
    data_tests:
    - unique
    - not_null
