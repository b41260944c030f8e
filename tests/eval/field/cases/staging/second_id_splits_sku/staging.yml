version: 2
models:
- name: stg_hardware_stock_items
  columns:
  - name: stock_item_id
    data_tests:
    - unique
    - not_null
- name: stg_hardware_bin_contents
  columns:
  - name: bin_entry_id
    data_tests:
    - unique
    - not_null
