kinds:
  inflated-sum:
    finds: >-
      After a join, SUM or AVG takes a row into one group or partition twice. It is a FAIL for the
      driving side's values, for an event's own amount, and for two kinds of children that are added
      up side by side. It is a WARN for other looked-up values,
      such as a catalog's price, for flags, for an amount that is divided by a column, and after a
      join by a range.
    repair: Aggregate the many side before the join.
    example:
      name: inflated_in_later_cte
      why: The join is in one CTE and the average in the next.
      sql: |
        with joined as (
            select o.channel, o.amount as order_amount
            from {{ ref('stg_orders') }} o
            join [[{{ ref('stg_payments') }} => (select distinct order_id from {{ ref('stg_payments') }})]] p using (order_id)
        )
        select channel, avg(order_amount) as average_order from joined group by 1
      expect: {trap.inflated-sum: FAIL}
      repair: suggested

  inflated-count:
    finds: >-
      COUNT of an id, named for those things, takes each once for every row that a join gives it. Or
      `count(*)` does, of a step that lists one table's rows by an id that nothing else reads.
    repair: Count distinct ids.
    example:
      name: bikes_counted_by_their_hires
      why: Each bike has four hires.
      sql: |
        select b.town, count([[ => distinct ]]b.bike_id) as bikes, sum(h.hours) as hours
        from {{ ref('bikes') }} b join {{ ref('hires') }} h on h.bike_id = b.bike_id group by 1
      expect: {trap.inflated-sum: WARN}
      repair: suggested
      defaults: rows
