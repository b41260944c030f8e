version: 2
models:
- name: cyrow_aisle_codes
  description: One row for each permitted label code of each aisle (produce, bakery,
    dairy), from the store settings.
  columns:
  - name: row_key
    description: Hash of aisle and label code
    data_tests:
    - unique
    - not_null
