models:
  - name: stg_customers
    columns:
      - name: customer_id
        data_tests: [unique, not_null]
      - name: email
        data_tests: [unique]

  - name: stg_orders
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: customer_id
        description: Empty for a guest checkout.
      - name: status
        description: One of shipped, delivered, returned and cancelled.

  - name: stg_order_items
    columns:
      - name: order_item_id
        data_tests: [unique, not_null]
      - name: order_id
        data_tests: [not_null]

  - name: stg_products
    columns:
      - name: sku
        data_tests: [unique, not_null]

  - name: stg_countries
    columns:
      - name: country_code
        data_tests: [not_null]
