models:
  - name: order_lines
    columns:
      - {name: order_item_id, data_tests: [unique, not_null]}
      - {name: product_name, data_tests: [not_null]}
  - name: latest_orders
    columns:
      - {name: customer_id, data_tests: [unique, not_null]}
  - name: units_by_category
    columns:
      - {name: category, data_tests: [unique]}
