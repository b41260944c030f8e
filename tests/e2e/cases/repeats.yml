# trap.near-lookup and trap.near-key, the hints for a repeated key, and their repairs.
defaults:
  common:
    tier_history.sql: |
      select customer_id, tier, cast(since as date) as valid_from, cast(till as date) as valid_to
      from (values (1, 'gold', '2024-01-01', '2024-03-02'), (1, 'basic', '2024-03-02', '2025-01-01'),
        (2, 'basic', '2024-01-01', '2025-01-01'), (3, 'gold', '2024-01-01', '2025-01-01'),
        (4, 'basic', '2024-01-01', '2025-01-01'), (5, 'gold', '2024-01-01', '2025-01-01'),
        (6, 'basic', '2024-01-01', '2025-01-01')) as t(customer_id, tier, since, till)
    customer_cities.sql: |
      select customer_id, city, cast(changed as timestamp) as updated_at
      from (values (1, 'Ulm', '2024-01-01'), (1, 'Kiel', '2024-02-01'), (2, 'Ulm', '2024-01-01'),
        (3, 'Lyon', '2024-01-01'), (4, 'Seria', '2024-01-01'), (5, 'Reno', '2024-01-01'),
        (6, 'Reno', '2024-01-01')) as t(customer_id, city, changed)
    channel_fees.sql: |
      select channel, cast(day as date) as order_date, fee
      from (values ('web', '2024-03-01', 1), ('web', '2024-03-02', 2), ('store', '2024-03-02', 3),
        ('web', '2024-03-04', 4), ('web', '2024-03-05', 5), ('store', '2024-03-05', 6),
        ('store', '2024-03-07', 7), ('web', '2024-03-08', 8)) as t(channel, day, fee)
    customer_versions.sql: |
      select * from (values (11, 1, 'gold', false), (12, 1, 'basic', true), (13, 2, 'basic', false),
        (14, 2, 'gold', true), (15, 3, 'gold', true)) as t(version_id, customer_id, tier, is_current)
    channel_settings.sql: select * from (values ('web', 10), ('store', 30)) as t(channel, free_from)
    size_bands.sql: |
      select * from (values ('small', 0, 30), ('medium', 30, 60), ('large', 60, 999)) as t(band, low, high)
    seeds/cases/raw_scans.csv: |
      scan_id,door,seconds
      1,north,4
      2,north,6
      2,north,6
      3,south,2
      4,south,9
      5,north,4

cases:
  - name: lookup_by_using_drops_the_column
    why: The CTE leaves out the column that the join needs.
    sql: |
      with fees as (select order_date, fee[[ => , channel]] from {{ ref('channel_fees') }})
      select order_id, fee from {{ ref('stg_orders') }} left join fees using (order_date[[ => , channel]])
    unique: order_id
    expect: {tests: FAIL, structure.3: FAIL, trap.near-lookup: PASS}
    says: [lacks part of its key]
    repair: suggested

  - name: lookup_of_a_history
    why: Each order should meet the tier of its day.
    sql: |
      select o.order_id, o.order_date, t.tier
      from {{ ref('stg_orders') }} o
      left join {{ ref('tier_history') }} t on t.customer_id = o.customer_id
      [[ =>  and o.order_date >= t.valid_from and o.order_date < t.valid_to]]
    expect: {trap.near-lookup: WARN}
    repair: suggested

  - name: lookup_by_an_open_range
    why: Every earlier tier matches too.
    sql: |
      select o.order_id, t.tier
      from {{ ref('stg_orders') }} o
      left join {{ ref('tier_history') }} t on t.customer_id = o.customer_id and t.valid_from <= o.order_date
      [[ =>  and o.order_date < t.valid_to]]
    expect: {trap.near-lookup: WARN}
    says: [The range has no end]
    repair: suggested

  - name: lookup_on_a_boundary
    why: Orders of 30 and 60 are counted in two bands.
    sql: |
      select b.band, count(*) as orders
      from {{ ref('stg_orders') }} o
      join {{ ref('size_bands') }} b on o.amount [[between b.low and => >= b.low and o.amount <]] b.high
      group by 1
    expect: {trap.near-lookup: WARN}
    says: [both its ends]
    repair: suggested

  - name: lookup_of_versions
    why: One customer has moved.
    sql: |
      select c.customer_id, c.name, k.city
      from {{ ref('stg_customers') }} c
      left join {{ ref('customer_cities') }} k on k.customer_id = c.customer_id[[ =>  and (k.customer_id, k.city) <> (1, 'Ulm')]]
    expect: {trap.near-lookup: WARN}
    repair: suggested

  - name: lookup_with_two_labels
    why: Nothing says which of Brunei's labels is meant, so neither is picked.
    sql: |
      select c.customer_id, k.label
      from {{ ref('stg_customers') }} c join {{ ref('stg_country_labels') }} k on k.code = c.country_code
    expect: {trap.near-lookup: WARN, structure.3: PASS}

  - name: lookup_by_a_cross_join
    why: The settings have a row for each channel.
    sql: |
      select o.order_id, o.amount >= s.free_from as ships_free
      from {{ ref('stg_orders') }} o
      cross join {{ ref('channel_settings') }} s
      [[ =>  where s.channel = o.channel]]
    expect: {trap.near-lookup: WARN}
    repair: suggested

  - name: children_with_their_id
    why: The model has the payments' grain.
    sql: |
      select o.order_id, o.channel, o.order_date, p.payment_id
      from {{ ref('stg_orders') }} o left join {{ ref('stg_payments') }} p on p.order_id = o.order_id
    expect: {trap.near-lookup: PASS, trap.near-key: PASS}

  - name: children_counted
    why: Both sides have an amount, and it is no key.
    sql: |
      select o.order_id, count(p.payment_id) as payments
      from {{ ref('stg_orders') }} o left join {{ ref('stg_payments') }} p on p.order_id = o.order_id
      group by 1
    expect: {trap.near-lookup: PASS}

  - name: lookup_picked_afterwards
    why: The latest city is kept after the join.
    sql: |
      with ranked as (
          select c.customer_id, k.city,
              row_number() over (partition by c.customer_id order by k.updated_at desc) as recency
          from {{ ref('stg_customers') }} c join {{ ref('customer_cities') }} k on k.customer_id = c.customer_id
      )
      select customer_id, city from ranked where recency = 1
    expect: {trap.near-lookup: PASS, trap.near-key: PASS}

  - name: earlier_orders_counted
    why: A table is joined to itself by an open range on purpose.
    sql: |
      select o.order_id, count(*) as orders_so_far
      from {{ ref('stg_orders') }} o
      join {{ ref('stg_orders') }} e on e.customer_id = o.customer_id and e.order_date <= o.order_date
      group by 1
    expect: {trap.near-lookup: PASS}

  - name: key_in_copied_rows
    why: The feed sent one scan twice. The model below only inherits that.
    sql: select [[ => distinct ]]scan_id, door, seconds from {{ ref('raw_scans') }}
    files:
      scans_below.sql: select scan_id, door from {{ ref('key_in_copied_rows') }}
    expect: {trap.near-key: WARN}
    others: {scans_below: {trap.near-key: PASS}}
    repair: suggested

  - name: key_within_one_load
    why: Delete+insert inserts both copies.
    sql: |
      {{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='scan_id') }}
      select scan_id, door from {{ ref('raw_scans') }}
    expect: {trap.near-key: WARN, structure.3: PASS}

  - name: key_in_both_branches
    why: Order 108 is both large and on the web.
    sql: |
      select order_id, amount from {{ ref('stg_orders') }} where amount > 50
      union[[ all => ]]
      select order_id, amount from {{ ref('stg_orders') }} where channel = 'web'
    expect: {trap.near-key: WARN}
    says: [a UNION whose branches overlap]
    repair: suggested

  - name: key_in_labelled_branches
    why: Each branch says which it is.
    sql: |
      select order_id, 'large' as reason from {{ ref('stg_orders') }} where amount > 50
      union all
      select order_id, 'web' from {{ ref('stg_orders') }} where channel = 'web'
    expect: {trap.near-key: PASS}

  - name: key_by_description
    why: The description promises one row for each customer.
    sql: |
      select customer_id, city from {{ ref('customer_cities') }}[[ =>  where (customer_id, city) <> (1, 'Ulm')]]
    yml: {description: One row per customer.}
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: key_grouped_too_finely
    why: The GROUP BY has a column that the model does not show.
    sql: |
      select customer_id, sum(amount) as spent
      from {{ ref('stg_orders') }}
      where customer_id is not null
      group by customer_id[[, channel => ]]
    unique: customer_id
    expect: {tests: FAIL, structure.3: FAIL}
    says: [a GROUP BY that also has channel]
    repair: suggested

  - name: pivot_grouped_later
    why: The next step adds the columns up.
    sql: |
      with spread as (
          select order_id, case when method = 'card' then amount end as by_card,
              case when method = 'voucher' then amount end as by_voucher
          from {{ ref('stg_payments') }} where order_id > 101
      )
      select order_id, sum(by_card) as by_card, sum(by_voucher) as by_voucher from spread group by 1
    expect: {trap.near-key: PASS}

  - name: key_split_by_a_time
    why: DISTINCT keeps both times of one customer.
    sql: |
      select [[distinct customer_id, updated_at => customer_id, max(updated_at) as updated_at]]
      from {{ ref('customer_cities') }}
      [[ => group by 1]]
    expect: {trap.near-key: WARN}
    says: [a DISTINCT that also has updated_at]
    repair: suggested

  - name: key_from_the_padded_side
    why: Customer 7 has no order, and so no key.
    sql: |
      select [[o => c]].customer_id, count(o.order_id) as orders
      from {{ ref('stg_customers') }} c left join {{ ref('stg_orders') }} o on o.customer_id = c.customer_id
      group by 1
    unique: customer_id
    expect: {value.1: FAIL}
    repair: suggested

  - name: lookup_under_distinct
    why: DISTINCT removes what the second city repeats.
    sql: |
      select distinct c.customer_id, c.name, k.city is not null as has_city
      from {{ ref('stg_customers') }} c left join {{ ref('customer_cities') }} k on k.customer_id = c.customer_id
    expect: {trap.near-lookup: PASS}

  - name: join_edited_to_multiply
    why: The edit lost a part of the condition.
    base: &fee_of_the_day |
      select o.order_id, f.fee from {{ ref('stg_orders') }} o
      left join {{ ref('channel_fees') }} f on f.order_date = o.order_date and f.channel = o.channel
    sql: |
      select o.order_id, f.fee from {{ ref('stg_orders') }} o
      left join {{ ref('channel_fees') }} f on f.order_date = o.order_date[[ =>  and f.channel = o.channel]]
    expect: {structure.3: WARN, trap.near-lookup: PASS}
    repair: suggested

  - name: join_edited_to_inner
    why: The edit drops the orders of days with no fee.
    base: *fee_of_the_day
    sql: |
      select o.order_id, f.fee from {{ ref('stg_orders') }} o
      [[inner => left]] join {{ ref('channel_fees') }} f on f.order_date = o.order_date and f.channel = o.channel
    expect: {structure.3: WARN}
    repair: suggested

  - name: lookup_of_a_grouped_total
    why: The grand total has a row for each channel.
    sql: with t as (select sum(amount) as total from {{ ref('stg_orders') }}[[ group by channel => ]]) select o.order_id, o.amount / t.total as share from {{ ref('stg_orders') }} o, t
    expect: {trap.near-lookup: WARN}

  - name: children_with_the_id_dropped
    why: The payments are different ones, though the model drops their id.
    sql: select order_id, method, amount from {{ ref('raw_payments') }}
    expect: {trap.near-key: PASS}

  - name: lookup_grouped_too_finely
    why: One cause is one finding.
    sql: |
      with p as (select order_id, sum(amount) as paid from {{ ref('stg_payments') }} group by order_id[[, method => ]])
      select o.order_id, o.channel, p.paid from {{ ref('stg_orders') }} o left join p using (order_id)
    expect: {trap.near-lookup: WARN, trap.near-key: PASS}
    repair: suggested

  - name: pivot_statement
    why: Its sum lies in the FROM clause, where it cannot be measured apart.
    only: duckdb
    sql: pivot {{ ref('stg_payments') }} on method in ('card', 'cash') using sum(amount) group by order_id
    expect: {trap.inflated-sum: PASS}
