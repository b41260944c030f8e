version: 2
models:
- name: camping_sales
  description: Sales lines with costs, in the time zone of the business.
  data_tests:
  - expression_is_true:
      arguments:
        expression: row_total >= 0
  - expression_is_true:
      arguments:
        expression: cost >= 0
  - expression_is_true:
      arguments:
        expression: quantity >= 0
  columns:
  - name: created_at
    data_tests:
    - not_null
  - name: item_id
    data_tests:
    - not_null
  - name: order_id
    data_tests:
    - not_null
  - name: product_id
    data_tests:
    - not_null
    - relationships:
        arguments:
          to: ref('stg_camping_products')
          field: product_id
  - name: storefront
    data_tests:
    - not_null
    - accepted_values:
        arguments:
          values:
          - web
          - auction
  - name: status
    data_tests:
    - not_null
