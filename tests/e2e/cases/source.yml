# structure.5
defaults:
  common:
    web_orders_only.sql: select * from {{ ref('stg_orders') }} where channel = 'web'
    archived_orders.sql: |
      select * from (values (1, 1, 'store', 5), (2, 3, 'web', 7)) as old(order_id, customer_id, channel, amount)

cases:
  - name: swap_in_import_cte
    why: The driving table is named in an import CTE. The new column stays.
    base: |
      with orders as (select * from {{ ref('stg_orders') }})
      select order_id, amount from orders
    sql: |
      with orders as (select * from {{ ref('[[archived_orders => stg_orders]]') }})
      select order_id, amount, channel from orders
    spec: "- Driving table: stg_orders"
    expect: {structure.5: FAIL}
    repair: suggested

  - name: swap_beside_a_join
    why: Only the FROM goes back; the new join and the way ref() is written stay.
    crlf: true
    base: |
      SELECT o.order_id FROM {{ ref("stg_orders") }} o
    sql: |
      SELECT o.order_id, c.name
      FROM {{ ref("[[archived_orders => stg_orders]]") }} o -- every order
      LEFT JOIN {{ ref("stg_customers") }} c ON c.customer_id = o.customer_id
    spec: "- Driving table: stg_orders"
    expect: {structure.5: FAIL}
    repair: suggested

  - name: swap_cannot_go_back
    why: The old table lacks a column that the edit reads, so restoring it would break the build.
    base: select order_id, amount from {{ ref('stg_orders') }}
    sql: select order_id, amount, method from {{ ref('stg_payments') }}
    spec: "- Driving table: stg_orders"
    expect: {structure.5: FAIL}
    repair: never

  - name: swap_with_nothing_written
    why: No task and no spec speaks against it, so the edit is taken as meant.
    base: select order_id, amount from {{ ref('stg_orders') }}
    sql: select order_id, amount from {{ ref('archived_orders') }}
    expect: {structure.5: WARN}

  - name: swap_to_a_descendant
    why: The new table is built from the old.
    base: select order_id, amount from {{ ref('stg_orders') }}
    sql: select order_id, amount from {{ ref('web_orders_only') }}
    expect: {structure.5: WARN}

  - name: swap_that_inlines_a_model
    why: The edit does here what the old table did, so with that table back it would be done twice.
    committed:
      orders_in_cents.sql: select order_id, amount * 100 as amount from {{ ref('stg_orders') }}
    base: select order_id, amount from {{ ref('orders_in_cents') }}
    sql: select order_id, amount * 100 as amount from {{ ref('stg_orders') }}
    expect: {structure.5: WARN}

  - name: swap_from_a_removed_model
    why: The old model is gone.
    committed:
      retired_orders.sql: select 1 as order_id
    files:
      retired_orders.sql:
    base: select order_id from {{ ref('retired_orders') }}
    sql: select order_id from {{ ref('stg_orders') }}
    expect: {structure.5: WARN}

  - name: swap_on_request
    why: The task names the new table.
    pack: task
    task: Build swap_on_request from archived_orders.
    base: select order_id from {{ ref('stg_orders') }}
    sql: select order_id from {{ ref('archived_orders') }}
    expect: {structure.5: PASS}

  - name: same_source_new_ctes
    why: The lookup is now named first, but the orders still drive.
    base: select order_id from {{ ref('stg_orders') }}
    sql: |
      with customers as (select * from {{ ref('stg_customers') }}),
      orders as (select * from {{ ref('shop', 'stg_orders') }})
      select orders.order_id, customers.name from orders left join customers using (customer_id)
    expect: {structure.5: PASS}

  - name: same_source_other_lookup
    why: Only a joined table changed.
    base: |
      select c.customer_id, k.country_name as country
      from {{ ref('stg_customers') }} c left join {{ ref('stg_countries') }} k on k.code = c.country_code
    sql: |
      select c.customer_id, k.label as country
      from {{ ref('stg_customers') }} c left join {{ ref('stg_country_labels') }} k on k.code = c.country_code
    expect: {structure.5: PASS}

  - name: same_source_right_join
    why: A RIGHT JOIN with its sides swapped is the same query.
    base: |
      select o.order_id, c.name
      from {{ ref('stg_orders') }} o left join {{ ref('stg_customers') }} c on c.customer_id = o.customer_id
    sql: |
      select o.order_id, c.name
      from {{ ref('stg_customers') }} c right join {{ ref('stg_orders') }} o on c.customer_id = o.customer_id
    expect: {structure.5: [PASS, WARN]}

  - name: same_source_inner_join_turned
    why: An inner join gives the same rows whichever side comes first.
    base: |
      select o.order_id, c.name
      from {{ ref('stg_orders') }} o join {{ ref('stg_customers') }} c on c.customer_id = o.customer_id
    sql: |
      select o.order_id, c.name
      from {{ ref('stg_customers') }} c join {{ ref('stg_orders') }} o on c.customer_id = o.customer_id
    expect: {structure.5: [PASS, WARN]}
