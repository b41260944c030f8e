# structure.4. A small table is read in the order it was loaded, so most of these are right by luck.
defaults:
  same_data: true

cases:
  - name: unordered_partition
    why: The order goes after the partition.
    sql: |
      SELECT p.payment_id,
             ROW_NUMBER() OVER (
                 PARTITION BY p.order_id -- parts of one order
             [[ => ORDER BY p.payment_id]]) AS part
      FROM {{ ref('stg_payments') }} p
    expect: {structure.4: FAIL}
    repair: rule

  - name: ordered_by_null
    why: ORDER BY NULL orders nothing, and here the rows arrive backwards.
    sql: |
      with newest_first as (select * from {{ ref('stg_customers') }} order by signup_date desc)
      select dense_rank() over (order by [[null => customer_id]]) as customer_key, customer_id from newest_first
    unique: customer_id
    expect: {structure.4: FAIL}
    repair: rule

  - name: ordered_by_select_null
    why: The same, as SQL Server users write it.
    sql: |
      select row_number() over (order by [[(select null) => order_id]]) as order_key, order_id
      from {{ ref('stg_orders') }}
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_ntile
    why: NTILE has an argument.
    sql: select order_id, ntile(3) over ([[ => order by order_id]]) as batch from {{ ref('stg_orders') }}
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_named_window
    why: The window is defined in a WINDOW clause.
    sql: |
      select payment_id, rank() over by_order as part
      from {{ ref('stg_payments') }}
      window by_order as (partition by order_id[[ =>  order by payment_id]])
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_over_ordinals
    why: The GROUP BY keys are ordinals, which mean nothing inside a window.
    sql: |
      select upper(channel) as channel, order_date, row_number() over ([[ => order by upper(channel), order_date]]) as day_key
      from {{ ref('stg_orders') }}
      group by 1, 2
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_in_cte_after_join
    why: Both sides have order_id, so the key needs its alias; only payment_id is unique here.
    sql: |
      with numbered as (
          select row_number() over ([[ => order by p.payment_id]]) as line_key, p.payment_id, o.channel
          from {{ ref('stg_orders') }} o
          join {{ ref('stg_payments') }} p on p.order_id = o.order_id
      )
      select * from numbered
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_with_renamed_key
    why: The key has a quoted name at this point.
    sql: |
      with orders as (select order_id as "Order Number", amount from {{ ref('stg_orders') }})
      select row_number() over ([[ => order by "Order Number"]]) as order_key, "Order Number" from orders
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_in_qualify
    why: The window decides which payment is kept.
    only: duckdb
    sql: |
      select order_id, payment_id from {{ ref('stg_payments') }}
      qualify row_number() over (partition by order_id[[ =>  order by payment_id]]) = 1
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_in_modified_model
    why: The edit added the window.
    base: select customer_id from {{ ref('stg_customers') }}
    sql: select customer_id, row_number() over ([[ => order by customer_id]]) as customer_key from {{ ref('stg_customers') }}
    expect: {structure.4: FAIL}
    repair: rule

  - name: unordered_without_a_key
    why: Invoice 5 appears twice and nothing declares a key.
    sql: |
      select row_number() over ([[ => order by invoice_id, invoice_date]]) as line_key, invoice_id, invoice_date
      from {{ ref('fct_invoices') }}
    expect: {structure.4: FAIL}
    repair: llm

  - name: unordered_but_untouched
    why: Other tables may hold these keys.
    base: select row_number() over () as order_key, order_id from {{ ref('stg_orders') }}
    expect: {structure.4: WARN}

  - name: windows_that_need_no_order
    why: Aggregates need none, and comments and strings are not SQL.
    sql: |
      /* row_number() over () was too slow */
      {% if false %} select rank() over () {% endif %}
      select order_id, count(*) over () as of_all, max(amount) over (partition by channel) as channel_best,
          'ntile(2) over ()' || order_id as note, row_number() over (w order by order_id) as nth
      from {{ ref('stg_orders') }}
      window w as (partition by channel)
    expect: {structure.4: PASS}

  - name: old_window_in_an_edited_model
    why: The change did not bring the window, so something outside may hold its numbers.
    base: select row_number() over () as order_key, order_id from {{ ref('stg_orders') }}
    sql: select row_number() over ([[ => order by order_id]]) as order_key, order_id, amount from {{ ref('stg_orders') }}
    same_data: true
    expect: {structure.4: FAIL}
    repair: suggested

  - name: new_window_that_a_table_holds
    why: An incremental table has stored these numbers.
    sql: select row_number() over () as order_key, order_id from {{ ref('stg_orders') }}
    files:
      holds_order_keys.sql: |
        {{ config(materialized='incremental') }} select order_key from {{ ref('new_window_that_a_table_holds') }}
    expect: {structure.4: FAIL}
    repair: never
