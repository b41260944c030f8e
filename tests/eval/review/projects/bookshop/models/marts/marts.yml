version: 2
models:
  - name: fct_orders
    description: One row for each real order.
    config:
      contract: {enforced: true}
    columns:
      - name: order_id
        data_type: integer
        data_tests: [unique, not_null]
      - name: customer_id
        data_type: integer
      - name: ordered_on
        data_type: date
      - name: status
        data_type: varchar
      - name: books
        data_type: integer
      - name: amount
        data_type: decimal(12, 2)
  - name: dim_customers
    config:
      meta: {owner: crm}
    columns:
      - name: customer_id
        data_tests: [unique]
  - name: daily_revenue
    config:
      access: public
