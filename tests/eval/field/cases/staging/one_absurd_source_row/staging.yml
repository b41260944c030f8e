version: 2
models:
- name: stg_crate_shipments
  columns:
  - name: shipment_id
    data_tests:
    - unique
    - not_null
- name: stg_crate_shipment_lines
  columns:
  - name: line_id
    data_tests:
    - unique
    - not_null
- name: stg_carton_items
  columns:
  - name: item_id
    data_tests:
    - unique
    - not_null
