version: 2
models:
- name: dispenser_consumption
  description: Product consumption at client sites, consolidated from machine telemetry and top-ups.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - unit_id
        - product_type
        - used_on
        - data_source
  columns:
  - name: unit_id
    data_tests:
    - relationships:
        arguments:
          to: ref('stg_dispenser_units')
          field: unit_id
  - name: product_type
    data_tests:
    - not_null
  - name: used_on
    data_tests:
    - not_null
  - name: quantity
    data_tests:
    - not_null
