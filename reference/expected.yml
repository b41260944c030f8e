kinds:
  expected-rows:
    finds: >-
      The model's rows differ from the file's. The finding shows the missing, extra and changed
      ones.
    verdict: FAIL
    example:
      name: largest_orders
      why: Order 105 is for exactly 80.
      sql: select order_id from {{ ref('stg_orders') }} where amount [[> => >=]] 80
      rows: |
        order_id
        105
        109
      alone: true

  expected-column:
    finds: A heading of the file names no column of the model. It is never repaired.
    verdict: FAIL
    example:
      name: orders_counted
      why: The file calls the count orders.
      sql: select channel, count(*) as [[n => orders]] from {{ ref('stg_orders') }} group by 1
      rows: |
        channel,orders
        store,6
        web,6
      alone: true
