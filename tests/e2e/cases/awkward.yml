# Shapes in which a plausible repair gives wrong data, and sound SQL that looks most like a fault.
defaults:
  common:
    unique_countries.sql: select distinct * from {{ ref('stg_countries') }}
    split_payments.sql: select order_id, amount from {{ ref('stg_payments') }}
    rates.sql: select * from (values ('web', 2), ('store', 3)) as t(channel, rate)
    macros/to_cents.sql: "{% macro to_cents(column) %}({{ column }} * 100){% endmacro %}"

cases:
  - name: lookup_cte_also_counted
    why: The CTE is joined as a lookup and also counted elsewhere; only the join is deduplicated.
    sql: |
      with countries as (select * from {{ ref('stg_countries') }})
      select c.customer_id, k.country_name, (select count(*) from countries) as rows_loaded
      from {{ ref('stg_customers') }} c
      join [[countries => (select distinct * from countries)]] k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_on_the_left
    why: The repeated lookup is written first.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('[[stg_countries => unique_countries]]') }} k
      right join {{ ref('stg_customers') }} c on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_in_nested_with
    why: The inner CTE hides an outer one of the same name.
    sql: |
      with k as (select 'XX' as code),
      named as (
          with k as (select [[ => distinct ]]* from {{ ref('stg_countries') }})
          select c.customer_id, k.country_name from {{ ref('stg_customers') }} c join k on k.code = c.country_code
      )
      select named.*, k.code as fallback from named cross join k
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_in_parentheses
    why: A parenthesised join, with column aliases on the lookup.
    sql: |
      select o.order_id, k.land
      from {{ ref('stg_orders') }} o
      left join ({{ ref('stg_customers') }} c
          join {{ ref('[[stg_countries => unique_countries]]') }} as k(iso, land) on k.iso = c.country_code)
          on c.customer_id = o.customer_id
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_under_window
    why: DISTINCT hides the extra rows, but the window has already counted them.
    sql: |
      select distinct k.country_name, count(*) over (partition by k.code) as residents
      from {{ ref('stg_customers') }} c
      join {{ ref('[[stg_countries => unique_countries]]') }} k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_under_union
    why: UNION removes the extra rows.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
      union
      select 0, 'nowhere'
    expect: {structure.3: PASS}

  - name: events_summed_downstream
    why: A model dropped the payments' id. Its child lists them, and a grandchild sums them.
    sql: |
      select o.order_id, o.channel, p.amount
      from {{ ref('stg_orders') }} o join {{ ref('split_payments') }} p using (order_id)
    files:
      events_total.sql: select sum(amount) as paid from {{ ref('events_summed_downstream') }}
    expect: {structure.3: [PASS, WARN]}

  - name: events_counted_by_star
    why: COUNT(*) here counts the payments, two of which look alike.
    sql: |
      select o.order_id, count(*) as parts
      from {{ ref('stg_orders') }} o join {{ ref('split_payments') }} p using (order_id)
      group by 1
    expect: {structure.3: [PASS, WARN]}

  - name: events_in_running_sum
    why: The look-alike rows are summed by a window.
    sql: |
      select o.order_id, sum(p.amount) over (partition by o.order_id) as paid
      from {{ ref('stg_orders') }} o join {{ ref('split_payments') }} p using (order_id)
    expect: {structure.3: [PASS, WARN]}

  - name: average_rate_of_orders
    why: Averaging a lookup's value over the facts weights it, as intended.
    sql: |
      select o.customer_id, avg(r.rate) as average_rate, sum(r.rate) as fees
      from {{ ref('stg_orders') }} o join {{ ref('rates') }} r using (channel) group by 1
    expect: {trap.inflated-sum: [PASS, WARN]}

  - name: running_total_by_self_join
    why: Each order is in many groups, and once in each.
    sql: |
      select a.order_id, sum(b.amount) as so_far
      from {{ ref('stg_orders') }} a join {{ ref('stg_orders') }} b on b.order_id <= a.order_id group by 1
    expect: {trap.inflated-sum: PASS, structure.3: PASS}

  - name: parent_amount_shared_out
    why: The order's amount is divided among its payments before the sum.
    sql: |
      with shares as (
          select o.channel, o.amount * 1.0 / count(*) over (partition by o.order_id) as share
          from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)
      )
      select channel, sum(share) as ordered from shares group by 1
    expect: {trap.inflated-sum: [PASS, N/A, WARN]}

  - name: parent_amount_on_first_child
    why: The order's amount is taken with one payment only.
    sql: |
      with parts as (
          select order_id, row_number() over (partition by order_id order by payment_id) as nth
          from {{ ref('stg_payments') }}
      )
      select sum(o.amount) filter (where nth = 1) as ordered, sum(case when nth = 1 then o.amount end) as again
      from {{ ref('stg_orders') }} o join parts using (order_id)
    expect: {trap.inflated-sum: [PASS, N/A]}

  - name: column_would_clash_by_star
    why: Passing `amount` through the CTE would make the outer, unqualified `amount` ambiguous.
    sql: |
      with orders as (select order_id, customer_id[[ => , channel]] from {{ ref('stg_orders') }})
      select payment_id, amount[[ => , orders.channel]]
      from {{ ref('stg_payments') }} join orders using (order_id)
    yml: {columns: [payment_id, amount, channel]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_through_shared_cte
    why: The CTE also feeds a DISTINCT *, whose rows a new column would multiply.
    sql: |
      with buyers as (select customer_id from {{ ref('stg_orders') }}),
      each_once as (select distinct * from buyers)
      select customer_id, (select count(*) from each_once) as all_buyers from buyers
    yml: {columns: [customer_id, all_buyers, order_date]}
    expect: {structure.2: FAIL}
    repair: never

  - name: column_excluded_from_star
    why: EXCLUDE leaves out a column that the YML declares.
    only: duckdb
    sql: select * exclude (email[[, name => ]]) from {{ ref('stg_customers') }}
    yml: {columns: [customer_id, name]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_on_both_sides
    why: Orders and payments both have an amount, and they differ. Only a person can choose.
    sql: |
      select p.payment_id, o.channel from {{ ref('stg_payments') }} p join {{ ref('stg_orders') }} o using (order_id)
    yml: {columns: [payment_id, channel, {name: amount, description: What the whole order cost.}]}
    expect: {structure.2: FAIL}
    repair: never

  - name: lost_column_needs_lost_join
    why: The edit removed the join too, and the same alias now means another table.
    base: |
      select p.payment_id, x.amount as order_total
      from {{ ref('stg_payments') }} p join {{ ref('stg_orders') }} x on x.order_id = p.order_id
    sql: select x.payment_id from {{ ref('stg_payments') }} x
    yml: {columns: [payment_id, order_total]}
    expect: {structure.2: FAIL}
    repair: never

  - name: lost_column_from_macro
    why: The macro call comes back, and not its output.
    base: select order_id, {{ to_cents('amount') }} as in_cents from {{ ref('stg_orders') }}
    sql: select order_id[[ => , o.amount * 100 as in_cents]] from {{ ref('stg_orders') }} as o
    yml: {columns: [order_id, in_cents]}
    expect: {structure.2: FAIL}
    repair: suggested
    contains: ["{{ to_cents('amount') }}"]

  - name: type_changes_the_order
    why: ORDER BY names the output, so a cast to text would keep other rows.
    sql: |
      [[ => select cast(payment_id as varchar) as payment_id from (]]select payment_id
      from {{ ref('stg_payments') }} order by payment_id limit 3[[ => ) as first_three]]
    yml: {columns: [{name: payment_id, data_type: varchar}]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: type_would_drop_the_time
    why: A cast to date would change the values.
    sql: select order_id, order_date + interval '9 hours' as packed_on from {{ ref('stg_orders') }}
    yml: {columns: [{name: packed_on, data_type: date}]}
    expect: {structure.2: FAIL}
    repair: never

  - name: order_lost_in_the_edit
    why: The base revision shows the order that was meant; the key would pick other rows.
    base: |
      select order_id, row_number() over (partition by customer_id order by order_date desc) as recency
      from {{ ref('stg_orders') }}
    sql: |
      select order_id, channel, row_number() over (partition by customer_id[[ =>  order by order_date desc]]) as recency
      from {{ ref('stg_orders') }}
    same_data: true
    expect: {structure.4: FAIL}
    repair: suggested

  - name: total_also_in_having
    why: The HAVING and the ratio keep their own DISTINCT.
    sql: |
      select customer_id, count([[distinct invoice_id => *]]) as total_invoices,
          sum(amount) / count(distinct invoice_id) as per_invoice
      from {{ ref('fct_invoices') }} group by 1 having count(distinct invoice_id) < 4
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_with_filter_clause
    why: With a FILTER this is no bare COUNT(DISTINCT).
    sql: |
      select customer_id, count(distinct invoice_id) filter (where amount > 10) as total_invoices
      from {{ ref('fct_invoices') }} group by 1
    expect: {value.2: [PASS, WARN]}

  - name: total_repeats_and_fans_out
    why: The DISTINCT also undoes the join to orders, so COUNT(*) would be far too large.
    sql: |
      select i.customer_id, count(distinct i.invoice_id) as total_invoices
      from {{ ref('fct_invoices') }} i join {{ ref('stg_orders') }} o using (customer_id) group by 1
    expect: {value.2: [PASS, WARN]}

  - name: total_over_a_union
    why: Both branches hold each invoice, and the DISTINCT is there for that.
    sql: |
      with sides as (
          select invoice_id, 'debit' as side from {{ ref('fct_invoices') }}
          union all
          select invoice_id, 'credit' as side from {{ ref('fct_invoices') }}
      )
      select count(distinct invoice_id) as total_invoices from sides
    expect: {value.2: [PASS, WARN]}

  - name: total_in_a_loop
    why: The loop writes one right count and one wrong one with the same source.
    sql: |
      select {% for name in ['unique_invoices', 'total_invoices'] %}
          count(distinct invoice_id) as {{ name }}{{ ',' if not loop.last }}
      {% endfor %} from {{ ref('fct_invoices') }}
    expect: {value.2: FAIL}
    repair: never

  - name: unique_after_distinct
    why: The CTE already has each customer once for each channel.
    sql: |
      with pairs as (select distinct channel, customer_id from {{ ref('stg_orders') }})
      select channel, count(customer_id) as unique_customers from pairs group by 1
    expect: {value.2: PASS}

  - name: unique_counts_other_column
    why: The count is of amounts, so DISTINCT must go on the customer and not on the argument.
    sql: select count([[amount => distinct customer_id]]) as unique_customers from {{ ref('fct_invoices') }}
    expect: {value.2: FAIL}
    repair: rule

  - name: not_in_over_aggregate
    why: The NULL comes out of MAX, so a WHERE on its argument is not enough.
    sql: |
      select customer_id from {{ ref('stg_customers') }}
      where customer_id not in (
          select max(customer_id) from {{ ref('stg_orders') }} group by order_date[[ =>  having max(customer_id) is not null]]
      )
    expect: {trap.not-in-null: FAIL}
    repair: rule

  - name: not_in_with_limit
    why: Dropping the NULL before the LIMIT would let another customer in.
    sql: |
      select customer_id from {{ ref('stg_customers') }}
      where customer_id not in (
          [[ => select * from (]]select customer_id from {{ ref('stg_orders') }} order by order_date desc limit 3[[ => ) as last where customer_id is not null]]
      )
    expect: {trap.not-in-null: FAIL}
    repair: rule

  - name: not_in_correlated
    why: The guest order is in no customer's subquery.
    sql: |
      select o.order_id from {{ ref('stg_orders') }} o
      where o.channel = 'web' and o.customer_id + 1 not in (
          select x.customer_id from {{ ref('stg_orders') }} x where x.channel = o.channel
      )
    expect: {trap.not-in-null: [PASS, N/A, WARN]}

  - name: union_debit_and_credit
    why: Double entry turns the accounts round on purpose.
    sql: |
      select order_id as debit, customer_id as credit from {{ ref('stg_orders') }}
      union all
      select customer_id as debit, order_id as credit from {{ ref('stg_orders') }}
    expect: {trap.union-order: PASS}

  - name: recursive_calendar
    why: A recursive CTE, a lateral join and grouping sets are all sound.
    sql: |
      with recursive days(day) as (
          select date '2024-03-01' union all select day + 1 from days where day < date '2024-03-05'
      )
      select days.day, o.channel, count(o.order_id) as total_orders
      from days
      left join lateral (select * from {{ ref('stg_orders') }} x where x.order_date = days.day) o on true
      group by grouping sets ((days.day, o.channel), ())
    expect: {structure.3: PASS, value.2: PASS}

  - name: nested_types
    why: Lists, structs and JSON have no plain order.
    only: duckdb
    sql: |
      select o.order_id, list(p.amount order by p.payment_id) as parts, {'channel': any_value(o.channel)} as about,
          map(['n'], [count(*)]) as counts, to_json(min(p.method)) as method, 'x'::blob as raw
      from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id) group by 1
    unique: order_id
    expect: {structure.3: PASS}

  - name: hooks_and_clock
    why: The model has a header, hooks and a column that depends on the clock, and its repair holds.
    sql: |
      {{
          config(
              pre_hook="select count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }}",
              post_hook="select 1"
          )
      }}
      -- depends_on: {{ ref('stg_orders') }}
      select count([[distinct invoice_id => *]]) as total_invoices, max(invoice_date) < current_date as is_past
      from {{ ref('fct_invoices') }}
    expect: {value.2: FAIL}
    repair: suggested

  - name: revenue_cte_feeds_returns_too
    why: The same CTE feeds a count of returns, which a filter there would empty.
    pack: ecommerce
    args: [--domain, ecommerce]
    sql: |
      with orders as (select * from {{ ref('stg_orders') }}),
      earned as (
          select channel, sum(amount) as revenue from orders
          [[ => where coalesce(status, '') not in ('returned', 'cancelled')]] group by 1
      ),
      sent_back as (select channel, count(*) as returns from orders where status = 'returned' group by 1)
      select channel, revenue, returns from earned join sent_back using (channel)
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_beside_return_rate
    why: The model weighs the status in another column, so a WHERE would zero its returns.
    pack: ecommerce
    args: [--domain, ecommerce]
    sql: |
      select channel, sum(amount) as revenue, count(case when status = 'returned' then 1 end) as returns
      from {{ ref('stg_orders') }} group by 1
    expect: {value.3: [PASS, N/A, WARN]}

  - name: revenue_called_gross
    why: Gross sales include what was later returned.
    pack: ecommerce
    args: [--domain, ecommerce]
    sql: select channel, sum(amount) as gross_sales from {{ ref('stg_orders') }} group by 1
    yml: {columns: [{name: gross_sales, description: "All orders, including returned and cancelled ones."}]}
    expect: {value.3: [PASS, N/A, WARN]}

  - name: revenue_filtered_by_semi_join
    why: The status is filtered in a subquery.
    pack: ecommerce
    args: [--domain, ecommerce]
    sql: |
      select sum(amount) as revenue from {{ ref('stg_orders') }}
      where order_id not in (select order_id from {{ ref('stg_orders') }} where status = 'cancelled')
    expect: {value.3: [PASS, N/A, WARN]}
