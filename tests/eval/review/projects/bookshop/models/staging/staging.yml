version: 2
models:
  - name: stg_customers
    description: One row for each customer.
    columns:
      - name: customer_id
        data_tests: [unique, not_null]
      - name: email
        config:
          meta: {pii: true}
  - name: stg_orders
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: status
        data_tests:
          - accepted_values:
              arguments: {values: [placed, shipped, delivered, cancelled]}
  - name: stg_books
    columns:
      - name: book_id
        data_tests: [unique]
