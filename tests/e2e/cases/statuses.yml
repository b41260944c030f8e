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
    ledger_of_sales.sql: select * from (values (1, 'sale', 50), (1, 'refund', -20)) as entries(order_id, status, amount)
    campaigns.sql: select * from (values (1, 'active', 10), (2, 'cancelled', 20)) as ads(campaign_id, status, cost)
    flagged_orders.sql: |
      select *, status = 'returned' as is_returned, case when status = 'returned' then amount else 0 end as refunded_amount
      from {{ ref('stg_orders') }}

cases:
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

  - name: revenue_beside_its_count
    why: The SELECT only adds up sales, so the count is of the orders that make the revenue, and the repair says so.
    sql: |
      select channel, count(*) as orders, sum(amount) as revenue
      from {{ ref('[[stg_orders => kept_orders]]') }} group by 1
    expect: {value.3: FAIL}
    repair: rule
    spec_contains: [out of revenue and orders]

  - name: revenue_in_a_profile
    why: A first order is one even if it came back, and customer 3 keeps a row.
    sql: |
      select customer_id, min(order_date) as first_order_on, count(*) as orders,
          sum(amount)[[ =>  filter (where coalesce(status, '') not in ('returned', 'cancelled'))]] as revenue,
          avg(amount) filter (where channel = 'web' or amount > 50) as largish
      from {{ ref('stg_orders') }} group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: lifetime_value_may_net_returns
    why: A lifetime value may be meant with or without them.
    sql: |
      select customer_id, sum(amount) as lifetime_value
      from {{ ref('stg_orders') }}[[ =>  where coalesce(status, '') not in ('returned', 'cancelled')]] group by 1
    expect: {value.3: WARN}
    repair: suggested

  - name: revenue_beside_the_whole
    why: The gross figure keeps every order.
    sql: |
      select channel, sum(amount) as gross_sales,
          sum(amount) filter (where [[ => (]]amount > 20 or channel = 'web'[[ => ) and coalesce(status, '') not in ('returned', 'cancelled')]]) as sales
      from {{ ref('stg_orders') }} group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_of_padded_rows
    why: The outer join is in an earlier CTE, and customer 3 must still keep a row.
    sql: |
      with joined as (
          select c.customer_id, o.*
          from (select customer_id from {{ ref('stg_customers') }}) c
          left join (select customer_id as buyer_id, [[status, => ]] amount from {{ ref('[[stg_orders => kept_orders]]') }}) o on o.buyer_id = c.customer_id
      )
      select customer_id, sum(amount) as revenue from joined group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_two_joins_below_the_parent
    why: The amounts are the payments', the status is the order's, and every customer keeps a row.
    sql: |
      select c.customer_id, sum(p.amount) as revenue
      from {{ ref('stg_customers') }} c
      left join {{ ref('[[stg_orders => kept_orders]]') }} o on o.customer_id = c.customer_id
      left join {{ ref('stg_payments') }} p on p.order_id = o.order_id
      group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_below_a_window
    why: A WHERE before the numbering would make a later order the first.
    sql: |
      with numbered as (
          select customer_id, amount, row_number() over (partition by customer_id order by order_id) as nth
          from {{ ref('stg_orders') }}
      )
      select nth, sum(amount) as revenue from numbered group by 1
    expect: {value.3: FAIL}
    repair: never

  - name: revenue_over_a_union
    why: One branch has statuses, and the other has none.
    sql: |
      with sold as (
          select customer_id, amount from {{ ref('[[stg_orders => kept_orders]]') }}
          union all
          select customer_id, amount from {{ ref('fct_invoices') }}
      )
      select customer_id, sum(amount) as revenue from sold group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: value_of_each_order
    why: A row is one order, and a returned order has a value too.
    sql: |
      select o.order_id, sum(p.amount) as order_value
      from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id) group by 1
    expect: {value.3: PASS}

  - name: revenue_net_of_negative_rows
    why: A refund is a row with a minus sign, and leaving it out would raise the revenue.
    sql: select sum(amount) as revenue from {{ ref('ledger_of_sales') }}
    expect: {value.3: WARN}

  - name: revenue_less_refunds
    why: The refunds are subtracted, so a filter would take them off twice.
    sql: |
      select sum(amount) - (select sum(refunded_amount) from {{ ref('flagged_orders') }}) as net_revenue
      from {{ ref('stg_orders') }}
    expect: {value.3: WARN}

  - name: revenue_less_a_second_sum
    why: The excluded orders are added up apart, and taken off.
    sql: |
      with d as (select customer_id, sum(amount) sales from {{ ref('stg_orders') }} group by 1), r as
      (select customer_id, sum(amount) back from {{ ref('stg_orders') }} where status in
      ('returned','cancelled') group by 1) select customer_id, sales - coalesce(back,0) as net_sales from
      d left join r using (customer_id)
    expect: {value.3: WARN}

  - name: revenue_split_by_a_flag
    why: The rows are split by a flag that was made from the status.
    sql: select is_returned, sum(amount) as revenue from {{ ref('flagged_orders') }} group by 1
    expect: {value.3: WARN}

  - name: spend_of_campaigns
    why: A cancelled campaign's money was spent.
    sql: select sum(cost) as ad_spend from {{ ref('campaigns') }}
    expect: {value.3: WARN}

  - name: count_of_sales_channels
    why: The word is a metric's, and the count is of something else.
    sql: select customer_id, count(distinct channel) as sales_channels from {{ ref('stg_orders') }} group by 1
    expect: {value.3: PASS}

  - name: gross_by_channel
    why: The model's name says that it keeps every order.
    sql: select channel, sum(amount) as sales from {{ ref('stg_orders') }} group by 1
    expect: {value.3: WARN}

  - name: revenue_out_of_scope
    why: Nobody touched the model.
    base: select channel, sum(amount) as revenue from {{ ref('stg_orders') }} group by 1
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
