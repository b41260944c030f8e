version: 2
models:
- name: stg_cooler_visits
  columns:
  - name: visit_id
    data_tests:
    - unique
    - not_null
- name: stg_cooler_products
  columns:
  - name: product_id
    data_tests:
    - unique
    - not_null
- name: stg_cooler_refills
  columns:
  - name: refill_id
    data_tests:
    - unique
    - not_null
