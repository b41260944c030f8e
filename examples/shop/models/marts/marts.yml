models:
  - name: fct_orders
    description: One row for each order, whatever its status.
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: amount
        data_type: decimal
        data_tests: [not_null]

  - name: dim_customers
    description: One row for each customer.
    columns:
      - name: customer_id
        data_tests: [unique, not_null]
      - name: email
      - name: country_code
      - name: signed_up_on
      - name: first_ordered_on
      - name: last_ordered_on

  - name: dim_products
    description: One row for each product.
    columns:
      - name: product_key
        data_tests: [not_null]
      - name: sku
        data_tests: [unique]

  - name: monthly_sales
    description: What the shop earned in each month.
    columns:
      - name: month
        data_tests: [unique, not_null]
      - name: revenue
        data_tests: [not_null]

  - name: customers_by_country
    description: How many customers each country has.
    columns:
      - name: country_name
        data_tests: [unique, not_null]

  - name: customers_without_orders
    description: Customers who signed up and have not ordered yet.
    columns:
      - name: customer_id
        data_tests: [unique, not_null]
