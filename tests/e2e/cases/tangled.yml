# Faults in SQL that shares its CTEs, nests, or holds several faults at once.
defaults:
  common:
    countries_and_labels.sql: |
      select code, country_name from {{ ref('stg_countries') }}
      union all select 'ZZ', 'Nowhere' union all select 'ZZ', 'Elsewhere'
    rates_by_period.sql: |
      select * from (values (date '2024-03-01', date '2024-03-07', 2), (date '2024-03-01', date '2024-03-07', 2),
          (date '2024-03-08', date '2024-03-31', 3)) as rates(valid_from, valid_to, rate)
    unit_prices.sql: select * from (values ('card', 2), ('cash', 1), ('voucher', 3)) as prices(method, unit_price)
    macros/in_cents.sql: "{% macro in_cents(column) %}{{ column }} * 100{% endmacro %}"

cases:
  - name: lookup_written_first
    why: The lookup is the left side, and the customers are the many side.
    sql: |
      select k.country_name, count(c.customer_id) as customers
      from [[{{ ref('stg_countries') }} => (select distinct * from {{ ref('stg_countries') }})]] k
      left join {{ ref('stg_customers') }} c on c.country_code = k.code
      group by 1
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_also_counted
    why: The same CTE is counted elsewhere, where its copies must stay.
    sql: |
      with countries as (select * from {{ ref('stg_countries') }}),
      loaded as (select max(n) as most_copies from (select code, count(*) as n from countries group by 1) as c)
      select c.customer_id, k.country_name, loaded.most_copies
      from {{ ref('stg_customers') }} c
      join [[countries => (select distinct * from countries)]] k on k.code = c.country_code
      cross join loaded
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_renamed_and_filtered
    why: The lookup passes through two CTEs that rename and filter it.
    sql: |
      with raw as (select code as iso, upper(country_name) as label
          from [[{{ ref('stg_countries') }} => (select distinct * from {{ ref('stg_countries') }}) as stg_countries]]),
      european as (select * from raw where iso in ('DE', 'FR'))
      select customer_id, label from {{ ref('stg_customers') }} left join european on iso = country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: differing_rows_never_met
    why: The lookup's differing rows match no customer, so the join meets only identical ones.
    sql: |
      select c.customer_id, k.country_name from {{ ref('stg_customers') }} c
      join [[{{ ref('countries_and_labels') }} => (select distinct * from {{ ref('countries_and_labels') }})]] k
          on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: lookup_by_range
    why: The join has no equality, and the sum mixes both sides.
    sql: |
      select o.channel, sum(o.amount * r.rate) as converted
      from {{ ref('stg_orders') }} o
      join [[{{ ref('rates_by_period') }} => (select distinct * from {{ ref('rates_by_period') }})]] r
          on o.order_date between r.valid_from and r.valid_to
      group by 1
    expect: {structure.3: FAIL}
    repair: rule

  - name: rows_counted_by_lookup
    why: COUNT(*) counts customers here, not countries.
    sql: |
      select country_name, count(*) as customers
      from {{ ref('stg_countries') }} right join {{ ref('stg_customers') }} on code = country_code
      group by 1
    expect: {structure.3: FAIL}
    repair: rule
    want: values ('Germany', 2), ('France', 2), ('Brunei', 1), ('United States', 2)

  - name: driving_table_has_copies
    why: The copies are the driving table's own, and the join adds none.
    sql: |
      select k.code, l.label from {{ ref('stg_countries') }} k
      left join (select code, min(label) as label from {{ ref('stg_country_labels') }} group by 1) l using (code)
    expect: {structure.3: PASS}

  - name: price_for_each_item
    why: A looked-up price is rightly added once for each payment.
    sql: |
      select p.order_id, sum(u.unit_price) as handling
      from {{ ref('stg_payments') }} p join {{ ref('unit_prices') }} u using (method) group by 1
    expect: {trap.inflated-sum: WARN}

  - name: share_of_the_parent
    why: Each order's amount is divided among its payments before it is summed.
    sql: |
      with shares as (
          select o.channel, o.amount / count(*) over (partition by o.order_id) as share
          from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)
      )
      select channel, sum(share) as ordered from shares group by 1
    expect: {trap.inflated-sum: PASS}

  - name: total_in_a_scalar_subquery
    why: The count stands in a subquery of the select list.
    sql: |
      select (select count([[distinct invoice_id => *]]) from {{ ref('fct_invoices') }}) as total_invoices
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_with_brackets
    why: COUNT(DISTINCT(k)) is the same count.
    sql: |
      select customer_id, count([[distinct(invoice_id) => *]])::int total_invoices
      from {{ ref('fct_invoices') }} where amount > 0 group by customer_id having count(*) > 0
    expect: {value.2: FAIL}
    repair: suggested

  - name: lost_macro_column
    why: The lost expression comes back as the macro call that it was, through a CTE that dropped its input.
    base: |
      with orders as (select order_id, amount, channel from {{ ref('stg_orders') }}),
      priced as (select order_id, {{ in_cents('amount') }} as cents, channel from orders)
      select order_id, cents, channel from priced
    sql: |
      with orders as (select order_id, channel from {{ ref('stg_orders') }}),
      priced as (select order_id, channel from orders)
      select order_id, channel from priced
    yml: {columns: [{name: cents}]}
    expect: {structure.2: FAIL}
    repair: suggested
    contains: ["{{ in_cents('amount') }} as cents"]
    want: select order_id, amount * 100, channel from raw_orders

  - name: lost_after_the_alias_changed
    why: The old expression names a table alias that the edit renamed.
    base: select o.order_id, o.amount * 2 as doubled from {{ ref('stg_orders') }} o
    sql: |
      select orders.order_id, c.name from {{ ref('stg_orders') }} orders
      left join {{ ref('stg_customers') }} c using (customer_id)
    yml: {columns: [{name: doubled}]}
    expect: {structure.2: FAIL}
    repair: suggested
    got: select order_id, doubled from lost_after_the_alias_changed
    want: select order_id, amount * 2 from raw_orders

  - name: lost_when_a_star_became_a_list
    why: The base passed every column on, and the edit lists only some.
    base: select * from {{ ref('stg_customers') }}
    sql: select customer_id, name from {{ ref('stg_customers') }}
    yml: {columns: [{name: email}]}
    expect: {structure.2: FAIL}
    repair: suggested
    want: select customer_id, name, email from raw_customers

  - name: column_excluded_from_a_star
    why: EXCLUDE hides a column that the YML declares.
    only: duckdb
    sql: select * exclude (email, country_code, signup_date) from {{ ref('stg_customers') }}
    yml: {columns: [{name: email}]}
    expect: {structure.2: FAIL}
    repair: rule
    want: select customer_id, name, email from raw_customers

  - name: column_that_follows_the_group
    why: The missing column depends on the group's key, so grouping by it too changes nothing.
    sql: |
      select c.customer_id, count(o.order_id) as orders[[ => , c.email]]
      from {{ ref('stg_customers') }} c left join {{ ref('stg_orders') }} o using (customer_id)
      group by 1[[ => , c.email]]
    yml: {columns: [{name: email}]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_added_then_cast
    why: Adding the column uncovers its type, which is the next round's fault.
    sql: select order_id from {{ ref('stg_orders') }}
    yml: {columns: [{name: amount, data_type: varchar}]}
    expect: {structure.2: FAIL}
    repair: rule
    want: select order_id, amount::varchar from raw_orders

  - name: numbered_after_distinct
    why: DISTINCT makes its columns a key.
    sql: |
      with channels as (select distinct channel from {{ ref('stg_orders') }})
      select row_number() over ([[ => order by channel]]) as channel_key, channel from channels
    expect: {structure.4: FAIL}
    repair: rule
    same_data: true
    want: values (1, 'store'), (2, 'web')

  - name: numbered_over_a_repeating_join
    why: The order needs the join's copies gone before its key is unique.
    sql: |
      select row_number() over () as line, c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
    expect: {structure.3: FAIL, structure.4: FAIL}
    repair: rule
    got: select line, customer_id from numbered_over_a_repeating_join
    want: select customer_id, customer_id from raw_customers

  - name: numbered_over_a_union
    why: No branch's key is declared for the union, so no rule may guess one.
    sql: |
      select row_number() over () as line, customer_id
      from (select customer_id from {{ ref('stg_orders') }} union all select customer_id from {{ ref('stg_customers') }}) as ids
    expect: {structure.4: FAIL}
    repair: never

  - name: disjoint_keys_of_one_name
    why: The join is written rightly, and the data does not overlap.
    files:
      other_customers.sql: select customer_id + 100 as customer_id, name from {{ ref('stg_customers') }}
    sql: |
      select o.order_id, c.name from {{ ref('stg_orders') }} o
      left join {{ ref('other_customers') }} c on c.customer_id = o.customer_id
    expect: {structure.3: WARN}

  - name: inflated_under_a_filter
    why: The FILTER keeps both card payments of order 101, so its amount is taken twice.
    sql: |
      select o.channel, sum(o.amount) filter (where p.method = 'card' and p.amount > 0) as by_card
      from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id) group by 1
    expect: {trap.inflated-sum: FAIL}
    repair: never

  - name: filter_takes_each_row_once
    why: No order has two vouchers.
    sql: |
      select o.channel, sum(o.amount) filter (where p.method = 'voucher' and p.amount > 0) as by_voucher
      from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id) group by 1
    expect: {trap.inflated-sum: PASS}

  - name: spine_through_an_own_macro
    why: The window is dbt's own, though a macro of the project calls it.
    files:
      macros/march.sql: |
        {% macro march() %}{{ dbt.date_spine('day', "date '2024-03-01'", "date '2024-03-09'") }}{% endmacro %}
    sql: "select * from ({{ march() }}) as spine"
    expect: {structure.4: PASS}

  - name: numbers_and_nothing_else
    why: Any order of the rows gives the same series.
    sql: select row_number() over () as n from {{ ref('stg_orders') }}
    expect: {structure.4: PASS}

  - name: spec_left_in_second_branch
    why: The join that the spec calls LEFT is off the first branch's path.
    spec: |
      - Joins: LEFT JOIN fct_invoices on customer_id
    sql: |
      select customer_id, amount from {{ ref('stg_orders') }}
      union all
      select c.customer_id, i.amount from {{ ref('stg_customers') }} c
      join (select customer_id, sum(amount) as amount from {{ ref('fct_invoices') }} group by 1) i using (customer_id)
    expect: {structure.3: FAIL}
    repair: never

  - name: swap_while_still_read_elsewhere
    why: The old table is still read in a subquery, but the driving reference was swapped.
    base: |
      select order_id, amount from {{ ref('stg_orders') }}
      where amount > (select min(amount) from {{ ref('stg_orders') }})
    sql: |
      select order_id, amount from {{ ref([['stg_payments' => 'stg_orders']]) }}
      where amount > (select min(amount) from {{ ref('stg_orders') }}) + 1
    spec: "- Driving table: stg_orders"
    expect: {structure.5: FAIL}
    repair: suggested

  - name: lost_above_a_union
    why: The union still gives the column, and only the last select dropped it.
    base: |
      with entries as (
          select order_id as id, 'order' as kind from {{ ref('stg_orders') }}
          union all select payment_id, 'payment' from {{ ref('stg_payments') }}
      )
      select id, kind from entries
    sql: |
      with entries as (
          select order_id as id, 'order' as kind from {{ ref('stg_orders') }}
          union all select payment_id, 'payment' from {{ ref('stg_payments') }}
      )
      select id[[ => , kind]] from entries
    yml: {columns: [{name: kind}]}
    expect: {structure.2: FAIL}
    repair: suggested
