name: bookshop
version: "1.0"
profile: bookshop
vars:
  loyal_after_orders: 2
models:
  bookshop:
    +materialized: table
    staging:
      +materialized: view
