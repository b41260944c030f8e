version: 2
models:
- name: stg_legacy_veg_boxes
  columns:
  - name: box_id
    data_tests:
    - unique
    - not_null
