# Plain faults that a name alone could excuse, and repairs that must not spoil what is around them.
defaults:
  pack: ecommerce
  args: [--domain, ecommerce]
  common:
    sold_orders.sql: |
      select order_id, customer_id, order_date, channel, amount, amount / 5 as shipping_cost from {{ ref('stg_orders') }}
      where coalesce(status, '') not in ('returned', 'cancelled')
    shipped_orders.sql: select *, amount / 5 as shipping_cost, array['a', 'b'] as tags from {{ ref('stg_orders') }}
    app_orders.sql: select order_id as id, customer_id, status, amount from {{ ref('stg_orders') }}
    app_orders.yml: "models: [{name: app_orders, columns: [{name: id, data_tests: [unique]}]}]"
    text_orders.sql: select cast(order_id as varchar) as order_id, channel from {{ ref('stg_orders') }}
    app_customers.sql: select customer_id as id, name from {{ ref('stg_customers') }}
    dated_invoices.sql: select *, date '2024-05-01' as snapshot_date, amount as line_item_count from {{ ref('fct_invoices') }}
    stg_billing_accounts.sql: select invoice_id as account_id, invoice_date from {{ ref('fct_invoices') }}
    flat_orders.sql: select * from (values (1, 10), (1, 11), (2, 10)) as lines(order_id, product_id)
    charges.sql: select * from (values (1, 101, 'cancelled', 40), (2, 103, 'paid', 60)) as tries(charge_id, order_id, status, amount)
    friends.sql: select * from (values (1, 2, true), (1, 3, false)) as pairs(user_id, friend_id, is_accepted)

cases:
  - name: total_beside_a_snapshot_date
    why: No date of a version and no line number tells the two rows of invoice 5 apart.
    sql: select count([[distinct invoice_id => *]]) as total_invoices from {{ ref('dated_invoices') }}
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_of_another_id
    why: Each row has an order_id of its own, and customers are counted.
    sql: select channel, count([[distinct customer_id => *]]) as total_orders from {{ ref('sold_orders') }} group by 1
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_over_a_named_system
    why: The table's middle word is where the accounts come from.
    sql: select count([[distinct account_id => *]]) as total_accounts from {{ ref('stg_billing_accounts') }}
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_over_flat_lines
    why: An export has a row for each product of an order.
    sql: select count(distinct order_id) as total_orders from {{ ref('flat_orders') }}
    expect: {value.2: WARN}

  - name: unique_under_other_words
    why: A buyer is a customer, and a sales channel is a channel.
    sql: |
      with days as (select distinct customer_id, order_date, channel from {{ ref('stg_orders') }})
      select count([[ => distinct ]]customer_id) as unique_buyers, count([[ => distinct ]]channel) as unique_sales_channels from days
    expect: {value.2: FAIL}
    repair: rule

  - name: unique_of_another_thing
    why: With DISTINCT it would count customers.
    sql: select count(customer_id) as unique_orders from (select customer_id from {{ ref('stg_orders') }}) as orders
    expect: {value.2: WARN}

  - name: gross_margin_of_all_time
    why: Neither "gross margin" nor "all time" says that returned orders belong.
    sql: |
      with totals as (
          select channel, sum(amount) as all_time_revenue, sum(shipping_cost) as cost
          from {{ ref('[[shipped_orders => sold_orders]]') }} group by 1
      )
      select *, all_time_revenue - cost as gross_profit from totals
    expect: {value.3: FAIL}
    repair: rule

  - name: gross_and_net
    why: The model's name speaks for one of its columns.
    sql: |
      select sum(amount) as gross_revenue,
          sum(amount)[[ =>  filter (where coalesce(status, '') not in ('returned', 'cancelled'))]] as net_revenue
      from {{ ref('stg_orders') }}
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_by_a_bare_id
    why: The orders' key is called id, as the customers' is.
    sql: |
      select c.id, sum(o.amount) as revenue from {{ ref('app_customers') }} c join {{ ref('app_orders') }} o on o.customer_id = c.id
      [[ => where coalesce(status, '') not in ('returned', 'cancelled')]] group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_beside_other_totals
    why: One CTE picks by status and another has a sum, and neither takes returns off.
    sql: |
      with sold as (select customer_id, sum(amount) as revenue from {{ ref('[[stg_orders => sold_orders]]') }} group by 1),
      sent as (select customer_id, count(*) as shipped from {{ ref('stg_orders') }} where status = 'shipped' group by 1),
      billed as (select customer_id, sum(amount) as billed from {{ ref('fct_invoices') }} group by 1)
      select * from sold left join sent using (customer_id) left join billed using (customer_id)
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_that_ranks
    why: The rank and HAVING spell the revenue out again. The share is of all orders on both sides.
    sql: |
      select customer_id, sum(amount) as revenue, max(order_date) as last_on,
          rank() over (order by sum(amount) desc) as place, sum(amount) / sum(sum(amount)) over () as share
      from {{ ref('stg_orders') }} group by 1 having sum(amount) > 70
    expect: {value.3: FAIL}
    repair: rule
    got: select customer_id, place, cast(round(share * 155) as integer) from revenue_that_ranks
    want: values (6, 1, 80), (2, 2, 75)

  - name: revenue_over_every_order
    why: With the revenue alone filtered, the ticket would be divided by returned orders too.
    sql: |
      with totals as (
          select customer_id, sum(amount) as revenue, count(*) as orders, max(order_date) as last_on
          from {{ ref('stg_orders') }} group by 1
      )
      select *, revenue / orders as ticket from totals
    expect: {value.3: FAIL}
    repair: never

  - name: revenue_per_order_placed
    why: The revenue is clean, and the count is meant to have every order.
    sql: |
      with sold as (select customer_id, sum(amount) as revenue from {{ ref('sold_orders') }} group by 1),
      placed as (select customer_id, count(*) as placed from {{ ref('stg_orders') }} group by 1)
      select *, revenue / placed as revenue_per_order from sold join placed using (customer_id)
    expect: {value.3: WARN}

  - name: revenue_by_latest_channel
    why: Customer 5's last order came back, and the one before it still counts.
    sql: |
      with numbered as (select *, row_number() over (partition by customer_id order by order_id desc) as nth from {{ ref('stg_orders') }})
      select latest.channel, sum(sold.amount) as revenue
      from {{ ref('sold_orders') }} sold join numbered latest on latest.customer_id = sold.customer_id and latest.nth = 1 group by 1
    expect: {value.3: WARN}

  - name: revenue_beside_its_charges
    why: Order 101 was sold, whatever became of one charge.
    sql: |
      select o.channel, sum(o.amount) as revenue, count(c.charge_id) as attempts
      from {{ ref('sold_orders') }} o left join {{ ref('charges') }} c using (order_id) group by 1
    expect: {value.3: WARN}

  - name: revenue_and_what_was_charged
    why: The cancelled charge goes, and its order stays.
    sql: |
      select o.channel, sum(o.amount) as revenue, sum(c.amount) as card_sales
      from {{ ref('sold_orders') }} o
      left join {{ ref('charges') }} c on c.order_id = o.order_id[[ =>  and c.status = 'paid']] group by 1
    expect: {value.3: FAIL}
    repair: rule

  - name: revenue_of_charged_orders
    why: Under an inner join, a WHERE would take the order with its charge.
    sql: |
      select sum(o.amount) as revenue, sum(c.amount) as card_sales
      from {{ ref('sold_orders') }} o join {{ ref('charges') }} c using (order_id)
    expect: {value.3: FAIL}
    repair: never

  - name: inflated_cost_of_an_order
    why: The orders are written as the lookup, and a shipping cost is no price for each payment.
    sql: select sum(o.shipping_cost) as shipping from {{ ref('stg_payments') }} p join {{ ref('shipped_orders') }} o using (order_id)
    expect: {trap.inflated-sum: FAIL}
    repair: never

  - name: inflated_beside_one_date
    why: A single date is no calendar.
    sql: |
      with latest_date as (select max(order_date) as day from {{ ref('stg_orders') }})
      select sum(o.amount) as ordered from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)
      cross join latest_date where o.order_date > latest_date.day - 90
    expect: {trap.inflated-sum: FAIL}
    repair: never

  - name: inflated_by_tags
    why: Nor is a list of tags.
    sql: select channel, sum(amount) as ordered from {{ ref('shipped_orders') }}, unnest(tags) as listed(tag) group by 1
    expect: {trap.inflated-sum: FAIL}
    repair: never

  - name: inflated_flag
    why: The name says that it counts orders, and it counts their payments.
    sql: select sum((o.channel = 'web')::int) as web_orders from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)
    expect: {trap.inflated-sum: FAIL}
    repair: never

  - name: inflated_below_a_union
    why: The join is in a branch, which passes its rows on by a star.
    sql: |
      with joined as (select o.channel, [[o => p]].amount from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)),
      both_kinds as (select 'invoice' as channel, amount from {{ ref('fct_invoices') }} union all select * from joined)
      select channel, sum(amount) as total from both_kinds group by 1
    expect: {trap.inflated-sum: FAIL}
    repair: suggested

  - name: inflated_in_a_branch
    why: The same, in a branch that lists its columns.
    sql: |
      select sum(amount) as total from (
          select [[o => p]].amount from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)
          union all select amount from {{ ref('fct_invoices') }}
      ) as both_kinds
    expect: {trap.inflated-sum: FAIL}
    repair: suggested

  - name: union_of_two_namesakes
    why: The branches call their tables alike, and read different ones.
    sql: |
      select order_id, amount from (select * from {{ ref('stg_orders') }}) as t
      union all select [[amount, order_id => order_id, amount]] from (select * from {{ ref('stg_payments') }}) as t
    expect: {trap.union-order: FAIL}
    repair: suggested

  - name: union_of_friends
    why: The first branch has every pair, and accepted ones go the other way too.
    sql: |
      with accepted as (select friend_id, user_id from {{ ref('friends') }} where is_accepted)
      select user_id, friend_id from {{ ref('friends') }} union all select * from accepted
    expect: {trap.union-order: WARN}

  - name: lookup_loaded_twice
    why: The rows differ above only in when they were loaded.
    committed:
      raw_tiers.sql: select * from (values (1, 'gold', date '2024-01-01'), (1, 'gold', date '2024-01-02')) as t(customer_id, tier, _loaded_at)
      tiers.sql: select customer_id, tier from {{ ref('raw_tiers') }}
    sql: |
      select c.customer_id, t.tier from {{ ref('stg_customers') }} c
      left join [[{{ ref('tiers') }} => (select distinct * from {{ ref('tiers') }})]] t using (customer_id)
    expect: {structure.3: FAIL}
    repair: rule

  - name: null_from_two_bare_ids
    why: Both keys are called id, and the order has a customer_id.
    sql: select o.id, c.name from {{ ref('app_orders') }} o left join {{ ref('app_customers') }} c on c.id = o.[[id => customer_id]]
    expect: {structure.3: FAIL}
    repair: suggested

  - name: null_from_a_filtered_lookup
    why: The filter leaves rows that would match in another case.
    sql: |
      with labels as (select lower(code) as code, label from {{ ref('stg_country_labels') }} where code <> 'BN')
      select c.customer_id, labels.label from {{ ref('stg_customers') }} c left join labels on labels.code = [[c.country_code => lower(c.country_code)]]
    expect: {structure.3: FAIL}
    repair: suggested

  - name: no_order_on_a_written_date
    why: The holidays are spelled out in the model, and no order falls on one.
    sql: |
      with closed as (select date '2024-12-25' as day, 'Christmas' as holiday union all select date '2025-01-01', 'New Year')
      select o.order_id, closed.holiday from {{ ref('stg_orders') }} o left join closed on closed.day = o.order_date
    expect: {structure.3: WARN}

  - name: rank_of_a_file
    why: A file is no list with an order of its own.
    only: duckdb
    sql: select row_number() over () as place, order_id from read_csv('seeds/raw_orders.csv')
    expect: {structure.4: FAIL}
    repair: never

  - name: rank_in_a_sorted_query
    why: The query's own order says what the rank means.
    same_data: true
    sql: |
      select channel, sum(amount) as total, row_number() over ([[ => order by sum(amount)]]) as place
      from {{ ref('stg_orders') }} group by 1 order by total
    expect: {structure.4: FAIL}
    repair: rule

  - name: rank_two_steps_from_its_order
    why: A CTE passes the sorted rows on.
    same_data: true
    sql: |
      with sorted as (select order_id, amount from {{ ref('stg_orders') }} order by amount desc), passed as (select * from sorted)
      select order_id, row_number() over ([[ => order by amount desc, order_id]]) as place from passed
    expect: {structure.4: FAIL}
    repair: rule

  - name: rank_under_distinct
    why: Ranked by order_id, the two rows would become twelve.
    sql: select distinct channel, dense_rank() over () as place from {{ ref('stg_orders') }}
    expect: {structure.4: FAIL}
    repair: never

  - name: column_only_in_a_condition
    why: The branch that is not taken compares the column, and does not select it.
    sql: |
      select order_id[[ => , order_date]] from {{ ref('stg_orders') }}
      where {% if var('recent', false) %} order_date > date '2024-03-10' {% else %} true {% endif %}
    yml: {columns: [order_id, order_date]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_that_a_child_has
    why: Through two stars, the order's amount would take the name of the payment's.
    only: duckdb
    sql: select customer_id, order_id from {{ ref('stg_orders') }}
    yml: {columns: [order_id, amount]}
    files:
      passed_on.sql: select * from {{ ref('column_that_a_child_has') }}
      with_own_amount.sql: select o.*, p.amount from {{ ref('passed_on') }} o join {{ ref('stg_payments') }} p using (order_id)
    expect: {structure.2: FAIL}
    says: [with_own_amount would take it in]
    repair: never

  - name: column_in_a_natural_join
    why: The child would join on the amount too.
    sql: select customer_id, order_id from {{ ref('stg_orders') }}
    yml: {columns: [order_id, amount]}
    files:
      joined_naturally.sql: select payment_id from {{ ref('column_in_a_natural_join') }} natural join {{ ref('stg_payments') }}
    expect: {structure.2: FAIL}
    repair: never

  - name: number_that_a_child_orders
    why: As text, the largest would be 90 and not 180.
    sql: select order_id, amount * 2 as amount from {{ ref('stg_orders') }}
    yml: {columns: [{name: amount, data_type: varchar}]}
    files:
      largest_amount.sql: select max(amount) as largest from {{ ref('number_that_a_child_orders') }}
    expect: {structure.2: FAIL}
    says: [largest_amount orders by it]
    repair: never

  - name: total_lost_to_a_new_join
    why: Put back as it was, the sum would take an order once for each payment.
    base: select o.customer_id, sum(o.amount) as total from {{ ref('stg_orders') }} o group by 1
    sql: select o.customer_id, count(p.payment_id) as payments from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id) group by 1
    yml: {columns: [total]}
    expect: {structure.2: FAIL}
    repair: never

  - name: join_lost_part_of_its_condition
    why: No order has two cash payments, and two orders have two payments.
    base: select o.order_id, p.amount from {{ ref('stg_orders') }} o left join {{ ref('stg_payments') }} p on p.order_id = o.order_id and p.method = 'cash'
    sql: select o.order_id, p.amount from {{ ref('stg_orders') }} o left join {{ ref('stg_payments') }} p on p.order_id = o.order_id
    expect: {structure.3: WARN}
    says: [did not at the base, '"rows after it at the base": 12', '"rows after it": 14']

  - name: join_on_another_column
    why: The new key finds a customer for all invoices but one.
    base: select i.invoice_date, c.name from {{ ref('fct_invoices') }} i left join {{ ref('stg_customers') }} c on c.customer_id = i.customer_id
    sql: select i.invoice_date, c.name from {{ ref('fct_invoices') }} i left join {{ ref('stg_customers') }} c on c.customer_id = i.invoice_id + 1
    expect: {structure.3: WARN}
    says: ["matches 7 of 8 rows; at the base, 8 of 8"]

  - name: joins_respelled_and_added
    why: The old joins give what they gave, and the one that multiplies rows is new.
    base: |
      select o.order_id, c.name from {{ ref('stg_orders') }} o left join {{ ref('stg_customers') }} c on c.customer_id = o.customer_id
      left join {{ ref('stg_payments') }} cash on cash.order_id = o.order_id and cash.method = 'cash'
    sql: |
      select o.order_id, buyer.name, p.method from {{ ref('stg_orders') }} o left join {{ ref('stg_customers') }} buyer using (customer_id)
      left join {{ ref('stg_payments') }} cash on cash.order_id = o.order_id and cash.method = 'cash'
      left join {{ ref('stg_payments') }} p on p.order_id = o.order_id
    expect: {structure.3: PASS}

  - name: number_that_a_grandchild_orders
    why: The text would reach the largest through a model that only renames it.
    sql: select order_id, amount * 2 as amount from {{ ref('stg_orders') }}
    yml: {columns: [{name: amount, data_type: varchar}]}
    files:
      renamed_amount.sql: select amount as price from {{ ref('number_that_a_grandchild_orders') }}
      largest_price.sql: select max(price) as largest from {{ ref('renamed_amount') }}
    expect: {structure.2: FAIL}
    says: [largest_price orders by it]
    repair: never

  - name: measure_over_groups_of_one_row
    why: As a key it changes nothing today, and splits an order as soon as that has two rows.
    sql: select order_id, count(*) as parts from {{ ref('stg_orders') }} group by 1
    yml: {columns: [order_id, amount]}
    expect: {structure.2: FAIL}
    says: [whether to group by it or to add it up]
    repair: never

  - name: cohort_by_a_computed_key
    why: The status is the first order's, and the amounts are those of all the customer's orders.
    sql: |
      with firsts as (select customer_id, min(order_id) as first_order_id from {{ ref('sold_orders') }} group by 1)
      select o.channel, sum(s.amount) as revenue
      from {{ ref('sold_orders') }} s
      join firsts f on f.customer_id = s.customer_id
      join {{ ref('stg_orders') }} o on o.order_id = f.first_order_id + 1
      group by 1
    expect: {value.3: WARN}

  - name: union_of_one_table_with_an_id_and_a_label_swapped
    why: Both branches read the same rows, but a channel is not the other end of an order.
    sql: |
      select order_id, channel, 1 as step from {{ ref('text_orders') }}
      union all
      select [[channel, order_id => order_id, channel]], 2 as step from {{ ref('text_orders') }}
    expect: {trap.union-order: WARN}
    repair: suggested

  - name: column_beside_a_list_in_any_order
    why: The list comes in another order at each run, which is no change that the repair makes.
    sql: |
      with shuffled as (select order_id from {{ ref('text_orders') }} order by random() limit 1000),
      listed as (select string_agg(order_id, ',') as order_ids from shuffled)
      select o.order_id, listed.order_ids from {{ ref('text_orders') }} o cross join listed
    yml: {columns: [order_id, channel]}
    expect: {structure.2: FAIL}
    repair: rule
    got: select order_id, channel from column_beside_a_list_in_any_order
    want: select order_id, channel from text_orders
