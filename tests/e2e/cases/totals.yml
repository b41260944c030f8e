# Impossible values, totals that do not add up, windows and boundaries.
defaults:
  pack: totals
cases:
  - name: share_above_one
    why: Buyers with two orders count twice in the part, and once in the whole.
    sql: |
      with everyone as (select count(distinct customer_id) as n from {{ ref('stg_orders') }}),
      sold as (
          select count([[ => distinct ]]customer_id) as k from {{ ref('stg_orders') }} where amount > 20
      )
      select round(100.0 * k / nullif(n, 0), 1) as x from sold cross join everyone
    expect: {trap.impossible-value: WARN}
    repair: suggested

  - name: divided_by_zero
    why: Order 101 is for exactly 40.
    only: duckdb
    sql: |
      select order_id, 100 / [[ => nullif(]]abs(amount - 40)[[ => , 0)]] as closeness from {{ ref('stg_orders') }}
    expect: {trap.impossible-value: WARN}
    says: [divides by zero]
    repair: suggested

  - name: margin_below_zero
    why: The largest orders pass the limit.
    sql: |
      select order_id, amount * 1.0 / ([[ => nullif(greatest(]]70 - amount[[ => , 0), 0)]]) as strain
      from {{ ref('stg_orders') }}
    expect: {trap.impossible-value: WARN}
    repair: suggested

  - name: period_runs_backwards
    why: Two orders of one day leave the first to end the day before it starts.
    sql: |
      select order_id, order_date as a, lead(order_date) over (order by order_date, order_id)[[ - 1 => ]] as b
      from (select order_id, order_date from {{ ref('stg_orders') }}) as o
    expect: {trap.impossible-value: WARN}
    says: [b lies before a]

  - name: ranked_as_text
    why: As text, 90 is above 100.
    sql: |
      with t as (select order_id, channel, cast(amount + 40 as varchar) as size from {{ ref('stg_orders') }})
      select order_id, rank() over (partition by channel order by [[ => cast(]]size[[ =>  as bigint)]] desc) as place from t
    expect: {trap.impossible-value: WARN}
    repair: suggested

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

  - name: distincts_summed
    why: A customer who buys on two days counts twice.
    sql: |
      WITH daily AS (
          SELECT channel, order_date, [[COUNT(DISTINCT customer_id) AS buyers => customer_id]], SUM(amount) AS sold
          FROM {{ ref('stg_orders') }}
          GROUP BY 1, 2[[ => , customer_id]]
      )
      SELECT channel, [[SUM(buyers) => COUNT(DISTINCT customer_id)]] AS buyers, SUM(sold) AS sold FROM daily GROUP BY 1
    expect: {trap.broken-total: WARN}
    repair: suggested
    contains: ["COUNT(DISTINCT customer_id)"]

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

  - name: averages_averaged
    why: The statuses have different numbers of orders, and no column says how many.
    sql: |
      with s as (
          select channel, status, avg(amount) as mean[[ => , count(amount) as n]]
          from {{ ref('stg_orders') }} group by 1, 2
      )
      select channel, round([[avg(mean) => sum(mean * n) / sum(n)]], 2) as mean from s group by 1
    expect: {trap.broken-total: WARN}
    repair: suggested

  - name: padding_counted_later
    why: Customer 7 has no order, and the join is a step earlier.
    sql: |
      with joined as (
          select c.customer_id, o.order_id
          from {{ ref('stg_customers') }} c left join {{ ref('stg_orders') }} o using (customer_id)
      )
      select customer_id, count([[* => order_id]]) as n from joined group by 1
    expect: {trap.broken-total: WARN}
    repair: suggested

  - name: status_of_another_row
    why: The greatest status is not the latest.
    sql: |
      select channel, max(order_date) as d, [[max(status) => (array_agg(status order by order_date desc))[1] ]] as s
      from {{ ref('stg_orders') }} group by 1
    expect: {trap.broken-total: WARN}
    repair: suggested

  - name: equal_amounts_merged
    why: Two card payments of 20 become one.
    sql: |
      with money as (
          select method, amount from {{ ref('stg_payments') }}
          union[[ =>  all]]
          select channel, amount from {{ ref('stg_orders') }}
      )
      select method, sum(amount) as amount from money group by 1
    expect: {trap.broken-total: WARN}
    repair: suggested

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

  - name: lag_across_channels
    why: The rows are one for each channel and day, and the window names only the day.
    sql: |
      with d as (select channel, order_date, sum(amount) as sold from {{ ref('stg_orders') }} group by 1, 2)
      select channel, order_date, lag(order_date) over w as before, lag(sold) over w as sold_before
      from d window w as ([[ => partition by channel ]]order by order_date)
    expect: {trap.window: WARN}
    repair: suggested

  - name: lag_over_missing_days
    why: Some days have no order.
    sql: |
      select order_date,
          [[lag(sum(amount)) over (order by order_date) => max(sum(amount)) over (order by order_date range between interval '1 day' preceding and interval '1 day' preceding)]] as day_before
      from {{ ref('stg_orders') }} group by 1
    expect: {trap.window: WARN}
    repair: suggested

  - name: lag_with_zeros
    why: A day with no order sold nothing.
    sql: |
      with d as (select order_date, sum(amount) as sold from {{ ref('stg_orders') }} group by 1)[[ => ,
      days as (select date '2024-03-01' + cast(n as integer) as order_date from generate_series(0, 20) as s (n)),
      filled as (select order_date, coalesce(sold, 0) as sold from days left join d using (order_date))]]
      select order_date, sold - lag(sold, 1, 0) over (order by order_date) as change from [[d => filled]]
    expect: {trap.window: WARN}
    repair: suggested

  - name: rows_over_missing_days
    why: Three rows are more than three days.
    sql: |
      with d as (select order_date, sum(amount) as sold from {{ ref('stg_orders') }} group by 1)
      select order_date, sum(sold) over (order by order_date [[rows 2 preceding => range interval '2 days' preceding]]) as recent
      from d
    expect: {trap.window: WARN}
    repair: suggested

  - name: last_value_of_default_frame
    why: The frame ends at the current row.
    sql: |
      select order_id, first_value(amount) over w as oldest, last_value(amount) over w as newest
      from {{ ref('stg_orders') }}
      window w as (partition by channel order by order_id[[ =>  rows between unbounded preceding and unbounded following]])
    expect: {trap.window: WARN}
    repair: suggested

  - name: running_total_of_peers
    why: Orders of one day share one total.
    sql: |
      select order_id, amount, sum(amount) over (order by order_date[[ => , order_id]]) as so_far
      from {{ ref('stg_orders') }}
    expect: {trap.window: WARN}
    repair: suggested

  - name: limit_through_a_tie
    why: Five customers have two orders each.
    same_data: true
    sql: |
      select customer_id, count(*) as n from {{ ref('stg_orders') }}
      group by customer_id order by n desc[[ => , customer_id]] limit 2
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

  - name: last_day_of_a_join
    why: The period's last day is lost after midnight.
    sql: |
      with o as (select order_id, cast(order_date + interval '9 hours' as timestamp) as made from {{ ref('stg_orders') }}),
      p as (select date '2024-03-01' as a, date '2024-03-05' as b)
      select o.order_id from p join o on o.made >= p.a and [[ => cast(]]o.made[[ =>  as date)]] <= p.b
    expect: {trap.boundary: WARN}
    repair: suggested

  - name: last_day_of_a_week
    why: The day before the next week's start is a midnight.
    sql: |
      with o as (select order_id, cast(order_date + interval '9 hours' as timestamp) as made from {{ ref('stg_orders') }}),
      p as (select date '2024-03-01' as a, date '2024-03-01' + interval '7 days' - interval '1 day' as b)
      select sum(case when [[ => cast(]]made[[ =>  as date)]] between a and b then 1 else 0 end) as n from o cross join p
    expect: {trap.boundary: WARN}
    repair: suggested

  - name: or_escapes_the_filter
    why: The channel holds for one status only.
    sql: |
      select order_id from {{ ref('stg_orders') }}
      where channel = 'web' and [[ => (]]status = 'shipped' or status = 'returned'[[ => )]]
    expect: {trap.boundary: WARN}
    repair: suggested

  - name: rounded_before_the_threshold
    why: 45 rounds up to five tens.
    sql: |
      select order_id, round(amount / 10.0) as tens, [[round(amount / 10.0) => amount / 10.0]] >= 5 as is_large
      from {{ ref('stg_orders') }}
    expect: {trap.boundary: WARN}
    repair: suggested

  - name: boundaries_as_meant
    why: The OR lists cases, the dates are dates, and the rounding is a tolerance.
    sql: |
      select order_id from {{ ref('stg_orders') }}
      where channel = 'web' and amount > 30 or channel = 'store' and amount > 50
          or (order_date between '2024-03-01' and '2024-03-05' and round(amount / 100.0) > 0)
    expect: {trap.boundary: PASS}
