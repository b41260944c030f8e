# value.3. Orders 102 and 109 are returned, 105 is cancelled, and 107 has no status.
defaults:
  pack: ecommerce
  args: [--domain, ecommerce]
  common:
    kept_orders.sql: |
      select order_id, customer_id, channel, amount from {{ ref('stg_orders') }}
      where coalesce(status, '') not in ('returned', 'cancelled')
    shouted_orders.sql: |
      select * from (values (1, 'PAID', 10), (2, 'Refunded', 20), (3, 'CANCELED', 40), (4, null, 80))
          as shouted(order_id, order_state, amount)
    pending_orders.sql: |
      select * from (values (1, 'paid', 10), (2, 'return_pending', 20)) as pending(order_id, status, amount)

cases:
  - name: revenue_without_where
    why: One total, and no WHERE to extend.
    sql: select sum(amount) as total_revenue from {{ ref('[[stg_orders => kept_orders]]') }}
    expect: {value.3: FAIL}
    repair: rule
    want: values (310)

  - name: revenue_with_or
    why: The old condition needs parentheses, and its comment must not swallow the new one.
    sql: |
      SELECT o.channel, SUM(o.amount) AS sales
      FROM {{ ref('[[stg_orders => kept_orders]]') }} o
      WHERE o.amount > 50 OR o.channel = 'web' -- as agreed with sales
      GROUP BY 1
      HAVING SUM(o.amount) > 0
      ORDER BY 1
    crlf: true
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_after_status_is_dropped
    why: The status is gone by the time of the sum, so the filter goes earlier.
    sql: |
      with orders as (
          select customer_id, amount from {{ ref('[[stg_orders => kept_orders]]') }}
      ),
      final as (
          select customer_id, sum(amount) as total_spend from orders group by customer_id
      )
      select * from final
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_under_outer_join
    why: Customer 3 has only a cancelled order and must keep a row.
    sql: |
      select c.customer_id, coalesce(sum(o.amount), 0) as revenue
      from {{ ref('stg_customers') }} c
      left join {{ ref('[[stg_orders => kept_orders]]') }} o on o.customer_id = c.customer_id
      group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_from_payments
    why: The amounts are the payments', and the status is the order's.
    sql: |
      select p.method, sum(p.amount) as revenue
      from {{ ref('stg_payments') }} p
      join {{ ref('[[stg_orders => kept_orders]]') }} o using (order_id)
      group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_other_spellings
    why: A prefixed column, another spelling and another case.
    sql: select sum(amount) as revenue from {{ ref('shouted_orders') }}[[ =>  where order_state is null or order_state = 'PAID']]
    expect: {value.3: FAIL}
    repair: rule
    want: values (90)

  - name: revenue_where_in_jinja
    why: The WHERE is written only when a variable is set; the repair must not depend on that.
    sql: |
      select channel, sum(amount) as revenue
      from {{ ref('[[stg_orders => kept_orders]]') }}
      {% if var('floor', 15) %}
      where amount >= {{ var('floor', 15) }}
      {% endif %}
      group by channel
    expect: {value.3: FAIL}
    repair: rule
    contains: ["{{ var('floor', 15) }}"]

  - name: revenue_out_of_scope
    why: Nobody touched the model.
    base: select channel, sum(amount) as revenue from {{ ref('stg_orders') }} group by 1
    expect: {value.3: WARN}

  - name: revenue_near_miss
    why: A pending return may or may not count.
    sql: select sum(amount) as revenue from {{ ref('pending_orders') }}
    expect: {value.3: WARN}

  - name: revenue_by_case
    why: The author weighed the status inside the aggregate.
    sql: |
      select channel, sum(case when status = 'completed' then amount else 0 end) as revenue,
          sum(amount) filter (where status = 'returned') as returned_sales
      from {{ ref('stg_orders') }} group by 1
    expect: {value.3: [PASS, N/A]}

  - name: revenue_filtered_in_join
    why: The filter is in the ON clause.
    sql: |
      select c.customer_id, sum(o.amount) as revenue
      from {{ ref('stg_customers') }} c
      left join {{ ref('stg_orders') }} o on o.customer_id = c.customer_id and o.status = 'completed'
      group by 1
    expect: {value.3: [PASS, N/A]}

  - name: revenue_by_renamed_status
    why: The output is split by the status, under another name.
    sql: |
      with orders as (select upper(status) as stage, amount from {{ ref('stg_orders') }})
      select stage, sum(amount) as revenue from orders group by 1
    expect: {value.3: [PASS, N/A]}

  - name: revenue_filter_changes_nothing
    why: Customer 6 returned nothing.
    sql: select sum(amount) as revenue from {{ ref('stg_orders') }} where customer_id = 6
    expect: {value.3: [PASS, N/A]}

  - name: not_a_metric
    why: Returned orders have dates too.
    sql: select channel, max(order_date) as last_order_on from {{ ref('stg_orders') }} group by 1
    expect: {value.3: [PASS, N/A]}

  - name: revenue_without_a_domain
    why: No domain, no exclusions.
    pack: main
    args: []
    common: {}
    sql: select channel, sum(amount) as revenue from {{ ref('stg_orders') }} group by 1
    expect: {value.3: N/A}
