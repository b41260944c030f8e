# SQL that runs and answers wrongly. Order 112 has no customer, and order 107 no status.
cases:
  - name: not_in_with_or
    why: The subquery's own condition needs parentheses.
    sql: |
      select c.customer_id from {{ ref('stg_customers') }} c
      where c.customer_id not in (
          select o.customer_id from {{ ref('stg_orders') }} o
          where [[ => o.customer_id is not null and (]]o.channel = 'store' or o.amount > 100[[ => )]] -- in person
      )
    expect: {trap.not-in-null: FAIL}
    repair: rule

  - name: not_in_negated_outside
    why: NOT (x IN ...) in the select list, over a grouped subquery.
    sql: |
      select customer_id,
          not (customer_id in (select customer_id from {{ ref('stg_orders') }}[[ =>  where customer_id is not null]] group by 1)) as is_prospect
      from {{ ref('stg_customers') }}
    expect: {trap.not-in-null: FAIL}
    repair: rule

  - name: not_in_over_union
    why: The NULL is in the first branch.
    sql: |
      select customer_id from {{ ref('stg_customers') }}
      where customer_id not in (
          select customer_id from {{ ref('stg_orders') }}[[ =>  where customer_id is not null]]
          union
          select customer_id from {{ ref('fct_invoices') }}
      )
    expect: {trap.not-in-null: FAIL}
    repair: rule

  - name: not_in_filter_leaves_no_null
    why: The guest order was not on the web.
    sql: |
      select customer_id from {{ ref('stg_customers') }}
      where customer_id not in (select customer_id from {{ ref('stg_orders') }} where channel = 'web')
    expect: {trap.not-in-null: PASS}

  - name: not_in_out_of_scope
    why: Nobody touched the model.
    base: |
      select customer_id from {{ ref('stg_customers') }}
      where customer_id not in (select customer_id from {{ ref('stg_orders') }})
    expect: {trap.not-in-null: WARN}

  - name: in_and_not_exists
    why: Neither minds a NULL.
    sql: |
      select c.customer_id from {{ ref('stg_customers') }} c
      where c.customer_id in (select customer_id from {{ ref('stg_orders') }})
         or not exists (select 1 from {{ ref('stg_orders') }} o where o.customer_id = c.customer_id)
    expect: {trap.not-in-null: [PASS, N/A]}

  - name: inflated_by_two_children
    why: Orders and invoices each multiply the other.
    sql: |
      select c.customer_id, sum(o.amount) as ordered, sum(i.amount) as billed
      from {{ ref('stg_customers') }} c
      left join [[{{ ref('stg_orders') }} => (select customer_id, sum(amount) as amount from {{ ref('stg_orders') }} group by 1)]] o on o.customer_id = c.customer_id
      left join [[{{ ref('fct_invoices') }} => (select customer_id, sum(amount) as amount from {{ ref('fct_invoices') }} group by 1)]] i on i.customer_id = c.customer_id
      group by 1
    expect: {trap.inflated-sum: FAIL}
    repair: suggested

  - name: sum_of_both_sides
    why: Each product of a payment and its order's rate is a value of its own.
    sql: |
      select o.channel, sum(p.amount * o.amount) as weighted, max(o.amount) as largest
      from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id) group by 1
    expect: {trap.inflated-sum: [PASS, N/A]}

  - name: sum_once_in_each_group
    why: Brunei's customer has two labels, but is in each label's group only once.
    sql: |
      select l.label, sum(o.amount) as ordered
      from {{ ref('stg_orders') }} o
      join {{ ref('stg_customers') }} c using (customer_id)
      join {{ ref('stg_country_labels') }} l on l.code = c.country_code
      group by 1
    expect: {trap.inflated-sum: PASS}

  - name: sum_of_a_flag
    why: This counts the joined rows, as its name says.
    sql: |
      select p.method, sum(case when o.channel = 'web' then 1 else 0 end) as web_payments
      from {{ ref('stg_payments') }} p join {{ ref('stg_orders') }} o using (order_id) group by 1
    expect: {trap.inflated-sum: [PASS, N/A, WARN]}

  - name: left_join_where_allows_null
    why: The condition keeps the padded rows.
    sql: |
      select c.customer_id, i.invoice_date
      from {{ ref('stg_customers') }} c left join {{ ref('fct_invoices') }} i on i.customer_id = c.customer_id
      where coalesce(i.amount, 99) > 0
    expect: {trap.left-join-cancelled: [PASS, N/A]}

  - name: left_join_always_matches
    why: Every payment has its order, so the join pads nothing.
    sql: |
      select p.payment_id from {{ ref('stg_payments') }} p
      left join {{ ref('stg_orders') }} o using (order_id) where o.channel = 'web'
    expect: {trap.left-join-cancelled: PASS}

  - name: not_in_list_drops_null
    why: The order with no status goes too.
    sql: select order_id from {{ ref('stg_orders') }} where [[status => coalesce(status, '')]] not in ('returned', 'cancelled')
    expect: {trap.null-dropped: WARN}

  - name: unequal_without_nulls
    why: Every order has a channel.
    sql: select order_id from {{ ref('stg_orders') }} where channel <> 'web'
    expect: {trap.null-dropped: PASS}

  - name: union_of_three
    why: The third branch swaps two columns of one type.
    sql: |
      select customer_id, amount, 'order' as kind from {{ ref('stg_orders') }}
      union all
      select customer_id, amount, 'invoice' as kind from {{ ref('fct_invoices') }}
      union all
      select
          [[0 as amount => customer_id]],
          [[customer_id => 0 as amount]],
          'signup' as kind -- free
      from {{ ref('stg_customers') }}
    expect: {trap.union-order: FAIL}
    repair: suggested

  - name: union_with_ordinals
    why: Moving the columns changes what GROUP BY 2 means.
    sql: |
      select customer_id, sum(amount) as amount from {{ ref('stg_orders') }} group by 1
      union all
      select [[sum(amount) as amount, customer_id => customer_id, sum(amount) as amount]] from {{ ref('fct_invoices') }} group by [[2 => 1]]
    expect: {trap.union-order: FAIL}
    repair: suggested

  - name: union_of_stars
    why: The branches take their order from CTEs.
    sql: |
      with ordered as (select customer_id, amount from {{ ref('stg_orders') }}),
      billed as (select amount, customer_id from {{ ref('fct_invoices') }})
      select * from ordered
      union all
      select [[* => customer_id, amount]] from billed
    expect: {trap.union-order: FAIL}
    repair: suggested

  - name: union_by_name
    why: BY NAME ignores the order.
    only: duckdb
    sql: |
      select customer_id, amount from {{ ref('stg_orders') }}
      union all by name
      select amount, customer_id from {{ ref('fct_invoices') }}
    expect: {trap.union-order: [PASS, N/A]}

  - name: union_of_both_directions
    why: Edges are turned round on purpose; the second branch reads the same rows and names nothing.
    sql: |
      with edges as (select order_id as from_id, payment_id as to_id from {{ ref('stg_payments') }})
      select from_id, to_id from edges
      union all
      select to_id, from_id from edges
    expect: {trap.union-order: [PASS, N/A, WARN]}

  - name: integer_division
    why: 25 / 2 is not 12.
    sql: select order_id, amount [[// 2 => / 2.0]] as half from {{ ref('stg_orders') }}
    overrides:
      postgres:
        sql: select order_id, amount / [[2 => 2.0]] as half from {{ ref('stg_orders') }}
    expect: {trap.lossy-number: WARN}

  - name: cast_of_whole_numbers
    why: No value has a fraction to lose.
    sql: select order_id, cast(amount * 1.0 as integer) as euros from {{ ref('stg_orders') }}
    expect: {trap.lossy-number: PASS}

  - name: incremental_in_step
    why: The table holds all that its full query gives, and some history besides.
    sql: |
      {{ config(materialized='incremental') }}
      select order_id, order_date from {{ ref('stg_orders') }}
      {% if is_incremental() %} where order_date > (select max(order_date) from {{ this }}) {% endif %}
    after_build: insert into incremental_in_step values (1, date '2023-01-01')
    expect: {trap.incremental-drift: PASS}

  - name: sum_of_any_looked_up_value
    why: Nothing says that the value is an event's own, whatever it is called.
    files:
      postage_kinds.sql: select * from (values ('web', 0.85), ('store', 0.40)) as t(kind, postage)
    sql: |
      select customer_id, sum(postage) as cost from {{ ref('stg_orders') }}
      join {{ ref('postage_kinds') }} on kind = channel group by 1
    expect: {trap.inflated-sum: WARN}
