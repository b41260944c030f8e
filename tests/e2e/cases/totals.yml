# Impossible values, totals that do not add up, windows and boundaries.
defaults:
  pack: totals
cases:
  - name: divided_by_zero
    why: Order 101 is for exactly 40.
    only: duckdb
    sql: |
      select order_id, 100 / [[ => nullif(]]abs(amount - 40)[[ => , 0)]] as closeness from {{ ref('stg_orders') }}
    expect: {trap.impossible-value: WARN}
    says: [divides by zero]
    repair: suggested

  - name: period_runs_backwards
    why: Two orders of one day leave the first to end the day before it starts.
    sql: |
      select order_id, order_date as a, lead(order_date) over (order by order_date, order_id)[[ - 1 => ]] as b
      from (select order_id, order_date from {{ ref('stg_orders') }}) as o
    expect: {trap.impossible-value: WARN}
    says: [b lies before a]

  - name: possible_values
    why: Orders for each customer may pass 1, a slope has both signs, and these codes are of one width.
    sql: |
      select channel,
          count(customer_id) * 1.0 / count(distinct customer_id) as a,
          (sum(amount) - 250) * 1.0 / (max(order_id) - 111.5) as b,
          min(cast(order_id as varchar)) as c,
          max(order_date) - min(order_date) as d
      from {{ ref('stg_orders') }} group by 1
    expect: {trap.impossible-value: PASS, trap.broken-total: PASS}

  - name: distincts_summed_across_models
    why: The distinct count is the parent's.
    common:
      order_days.sql: |
        select order_date, count(distinct customer_id) as buyers, count(distinct order_id) as orders,
            avg(amount) as mean_amount, sum(sum(amount)) over (order by order_date) as sold_so_far
        from {{ ref('stg_orders') }} group by 1
    sql: |
      with days as (select * from {{ ref('order_days') }})
      select sum([[buyers => orders]]) as n from days
    expect: {trap.broken-total: WARN}

  - name: distincts_accumulated
    why: A running sum of daily buyers is not the buyers so far. That of orders is the orders so far.
    sql: |
      select order_date, sum(count(distinct [[customer_id => order_id]])) over (order by order_date) as so_far
      from {{ ref('stg_orders') }} group by 1
    expect: {trap.broken-total: WARN}

  - name: running_totals_summed
    why: Each day's total holds the days before it.
    common:
      order_days.sql: |
        select order_date, count(distinct customer_id) as buyers, count(distinct order_id) as orders,
            avg(amount) as mean_amount, sum(sum(amount)) over (order by order_date) as sold_so_far
        from {{ ref('stg_orders') }} group by 1
    sql: select [[sum => max]](sold_so_far) as sold from {{ ref('order_days') }}
    expect: {trap.broken-total: WARN}

  - name: totals_that_add_up
    why: The orders are counted, each is in one day, and the largest need not be the last.
    sql: |
      with days as (
          select o.channel, o.order_date, count(*) as n, count(distinct o.order_id) as k, max(o.amount) as top
          from {{ ref('stg_orders') }} o left join {{ ref('stg_customers') }} c using (customer_id)
          group by 1, 2
      )
      select channel, sum(n) as n, sum(k) as k, avg(n) as daily, max(order_date) as d, max(top) as top
      from days group by 1
    expect: {trap.broken-total: PASS}

  - name: lag_with_zeros
    why: A day with no order sold nothing.
    sql: |
      with d as (select order_date, sum(amount) as sold from {{ ref('stg_orders') }} group by 1)[[ => ,
      days as (select date '2024-03-01' + cast(n as integer) as order_date from generate_series(0, 20) as s (n)),
      filled as (select order_date, coalesce(sold, 0) as sold from days left join d using (order_date))]]
      select order_date, sold - lag(sold, 1, 0) over (order by order_date) as change from [[d => filled]]
    expect: {trap.window: WARN}
    repair: suggested

  - name: windows_as_meant
    why: A customer's previous order is no period, and a total of all may stand beside each one's own.
    sql: |
      select order_id, customer_id, amount,
          lag(amount) over (partition by customer_id order by order_date, order_id) as a,
          sum(amount) over (order by order_id) as b,
          sum(amount) over (partition by customer_id order by order_id) as c
      from {{ ref('stg_orders') }} order by order_id limit 5
    expect: {trap.window: PASS}

  - name: last_day_of_a_week
    why: The day before the next week's start is a midnight.
    sql: |
      with o as (select order_id, cast(order_date + interval '9 hours' as timestamp) as made from {{ ref('stg_orders') }}),
      p as (select date '2024-03-01' as a, date '2024-03-01' + interval '7 days' - interval '1 day' as b)
      select sum(case when [[ => cast(]]made[[ =>  as date)]] between a and b then 1 else 0 end) as n from o cross join p
    expect: {trap.boundary: WARN}
    repair: suggested

  - name: boundaries_as_meant
    why: The OR lists cases, the dates are dates, and the rounding is a tolerance.
    sql: |
      select order_id from {{ ref('stg_orders') }}
      where channel = 'web' and amount > 30 or channel = 'store' and amount > 50
          or (order_date between '2024-03-01' and '2024-03-05' and round(amount / 100.0) > 0)
    expect: {trap.boundary: PASS}
