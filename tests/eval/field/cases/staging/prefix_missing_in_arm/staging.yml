version: 2
models:
- name: stg_keg_types
  columns:
  - name: tag_code
    data_tests:
    - unique
    - not_null
- name: stg_keg_deliveries
  columns:
  - name: delivery_id
    data_tests:
    - unique
    - not_null
- name: stg_keg_swaps
  columns:
  - name: swap_id
    data_tests:
    - unique
    - not_null
