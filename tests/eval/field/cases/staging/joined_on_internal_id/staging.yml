version: 2
models:
- name: stg_bookshop_shipments
  columns:
  - name: entity_id
    data_tests:
    - unique
    - not_null
- name: stg_bookshop_depot_despatches
  columns:
  - name: despatch_id
    data_tests:
    - unique
    - not_null
