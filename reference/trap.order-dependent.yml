about: For a model in scope, it seeks ties among the first 50,000 rows, for up to six orders.
kinds:
  order-dependent:
    finds: >-
      The result changes when the ties of a window or an aggregate fall the other way: `row_number`,
      `lag`, `first`, `any_value`, `arg_max`, or a list in no order that is then used.
    repair: End the order with a time, a key or another column.
    example:
      name: order_list_then_used
      why: The first of a list in no order.
      sql: |
        select desk_id, (array_agg(stage[[ =>  order by call_id]]))[1] as first_stage
        from {{ ref('order_calls') }} group by 1
      same_data: true
      expect: {trap.order-dependent: WARN}
      repair: suggested
      defaults: replay_order
