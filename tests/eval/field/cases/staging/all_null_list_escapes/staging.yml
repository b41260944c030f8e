version: 2
models:
- name: stg_freight_crates
  columns:
  - name: crate_id
    data_tests:
    - unique
    - not_null
- name: stg_freight_crate_items
  columns:
  - name: item_id
    data_tests:
    - unique
    - not_null
