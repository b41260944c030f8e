version: 2
sources:
  - name: shop
    schema: main
    tables:
      - name: customers
        columns:
          - name: id
          - name: display_name
          - name: email
          - name: phone
          - name: country
          - name: signed_up_on
          - name: referrer
      - name: orders
        columns:
          - name: id
          - name: customer_id
          - name: ordered_on
          - name: status
          - name: channel
          - name: coupon
          - name: is_test
      - name: order_lines
      - name: books
