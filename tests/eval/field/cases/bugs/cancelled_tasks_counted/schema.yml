version: 2
models:
- name: cooler_refills_by_visit
  description: Quantities loaded per cooler, product and day of visit; each visit is bounded by the one before.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - cooler_id
        - visit_date
        - product_id
  columns:
  - name: cooler_id
    data_tests:
    - not_null
  - name: visit_date
    data_tests:
    - not_null
  - name: product_type
    data_tests:
    - not_null
  - name: product_id
    data_tests:
    - not_null
    - relationships:
        arguments:
          to: ref('stg_cooler_products')
          field: product_id
