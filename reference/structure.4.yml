kinds:
  unordered-window:
    finds: >-
      ROW_NUMBER, RANK, DENSE_RANK or NTILE has no ORDER BY, or a constant one. It is a WARN in an
      untouched model, since other tables may hold those numbers, and where the rows of each
      partition are identical or come from a list.
    repair: >-
      Order by what the base or the query ordered by, else by the GROUP BY keys or a declared key.
      It is proven where this change brings the window and no incremental table or snapshot holds
      its numbers.
    example:
      name: unordered_row_number
      why: The upstream's declared key gives the order.
      sql: select row_number() over ([[ => order by order_id]]) as order_key, order_id from {{ ref('stg_orders') }}
      expect: {structure.4: FAIL}
      repair: rule
      defaults: determinism
