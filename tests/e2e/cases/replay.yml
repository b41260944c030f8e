# Incremental models on their first build, and tables that have drifted.
defaults:
  pack: replay
  refreshes: true
  common:
    replay_sales.sql: |
      select * from (values
        (1, 1, 10, timestamp '2024-05-01 09:00', timestamp '2024-05-01 09:05'),
        (2, 2, 20, timestamp '2024-05-01 15:00', timestamp '2024-05-01 15:05'),
        (3, 1, 30, timestamp '2024-05-02 10:00', timestamp '2024-05-04 12:30'),
        (4, 3, 40, timestamp '2024-05-03 08:00', timestamp '2024-05-03 08:05'),
        (5, 2, 50, timestamp '2024-05-03 17:00', timestamp '2024-05-03 17:05'),
        (6, 1, 60, timestamp '2024-05-04 11:00', timestamp '2024-05-04 11:05'),
        (7, 3, 70, timestamp '2024-05-04 16:00', timestamp '2024-05-04 16:05')
      ) as sales (sale_id, shop_id, amount, sold_at, seen_at)
    replay_prompt.sql: select sale_id, shop_id, amount, sold_at from {{ ref('replay_sales') }}
    replay_days.sql: select sale_id, amount, cast(sold_at as date) as sold_on from {{ ref('replay_sales') }}
cases:
  - name: replay_standard
    why: Rows come in time order, and each shop opened before its first sale.
    committed:
      replay_shops.sql: |
        select * from (values (1, 'North', date '2024-04-01'), (2, 'South', date '2024-05-01'),
          (3, 'West', date '2024-05-03')) as shops (shop_id, shop_name, opened_on)
    sql: |
      {{ config(materialized='incremental') }}
      select s.sale_id, p.shop_name, s.sold_at, current_timestamp as written_at
      from {{ ref('replay_prompt') }} s join {{ ref('replay_shops') }} p on p.shop_id = s.shop_id
      {% if is_incremental() %} where s.sold_at > (select max(sold_at) from {{ this }}) {% endif %}
    expect: {trap.incremental-replay: PASS, trap.incremental-drift: PASS}

  - name: replay_finished_days
    why: Only days that are over are loaded, so none is split.
    sql: |
      {{ config(materialized='incremental') }}
      select cast(sold_at as date) as sold_on, sum(amount) as amount from {{ ref('replay_prompt') }}
      where sold_at < current_date
      {% if is_incremental() %} and cast(sold_at as date) > (select max(sold_on) from {{ this }}) {% endif %}
      group by 1
    expect: {trap.incremental-replay: PASS}

  - name: replay_split_day
    why: The rest of a day replaces its total.
    sql: |
      {{ config(materialized='incremental', unique_key='sold_on') }}
      select cast(sold_at as date) as sold_on, sum(amount) as amount, max(sold_at) as last_at
      from {{ ref('replay_prompt') }}
      {% if is_incremental() %}
      where sold_at [[> => >= date_trunc('day',]] (select max(last_at) from {{ this }})[[ => )]]
      {% endif %}
      group by 1
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: 1 row changed in amount
    repair: suggested
    contains: ["sold_at >= date_trunc('day', (select max(last_at) from {{ this }}))"]

  - name: replay_overlap
    why: Each run appends the last day again.
    sql: |
      {{ config(materialized='incremental'[[ => , unique_key='sale_id']]) }}
      select sale_id, amount, sold_on from {{ ref('replay_days') }}
      {% if is_incremental() %} where sold_on >= (select max(sold_on) from {{ this }}) {% endif %}
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: appends rows that the table has
    repair: suggested
    contains: ["unique_key='sale_id'"]

  - name: replay_late_row
    why: Sale 3 was seen two days late, which only the data says.
    sql: |
      {{ config(materialized='incremental', unique_key='sale_id') }}
      select sale_id, amount, sold_at from {{ ref('replay_sales') }}
      {% if is_incremental() %}
      where sold_at > (select max(sold_at) from {{ this }})[[ =>  - interval '3 days']]
      {% endif %}
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: seen_at shows rows that arrive
    repair: suggested
    contains: ["{{ this }}) - interval '3 days'"]

  - name: replay_window
    why: A running total starts again in each run.
    sql: |
      {{ config(materialized='incremental', unique_key='sale_id') }}
      select sale_id, sold_at, sum(amount) over (partition by shop_id order by sold_at, sale_id) as so_far
      from {{ ref('replay_prompt') }}
      {% if is_incremental() %}
      where [[ => shop_id in (select shop_id from {{ ref('replay_prompt') }} where ]]sold_at > (select max(sold_at) from {{ this }})[[ => )]]
      {% endif %}
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: changed in so_far
    repair: suggested
    contains: ["shop_id in (select shop_id from {{ ref('replay_prompt') }} where"]

  - name: replay_null_key
    why: A key with a NULL never matches.
    sql: |
      {{ config(materialized='incremental', unique_key=['sold_on', 'shop']) }}
      select cast(sold_at as date) as sold_on, [[nullif(shop_id, 3) => shop_id]] as shop, sum(amount) as amount
      from {{ ref('replay_prompt') }}
      {% if is_incremental() %} where sold_at >= (select max(sold_on) from {{ this }}) {% endif %}
      group by 1, 2
    expect: {trap.incremental-replay: WARN}
    says: with a NULL matches no stored row

  - name: replay_predicate
    why: The run sends older rows than the merge looks at.
    sql: |
      {{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='sale_id'[[, incremental_predicates=["sold_at >= '2024-05-04'"] => ]] ) }}
      select sale_id, sold_at from {{ ref('replay_prompt') }}
      {% if is_incremental() %} where sold_at >= '2024-05-03' {% endif %}
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: incremental_predicates hides
    repair: suggested
    contains: ["unique_key='sale_id' )"]

  - name: replay_update_columns
    why: The merge leaves the count as it first was.
    sql: |
      {{ config(materialized='incremental', incremental_strategy='merge', unique_key='shop_id', merge_update_columns=['last_at'[[ => , 'sales']]]) }}
      select shop_id, count(*) as sales, max(sold_at) as last_at from {{ ref('replay_prompt') }}
      group by 1
      {% if is_incremental() %} having max(sold_at) > (select max(last_at) from {{ this }}) {% endif %}
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: the merge does not update
    repair: suggested
    contains: ["['last_at', 'sales']"]

  - name: replay_later_match
    why: A refund comes days after its sale was loaded.
    committed:
      replay_refunds.sql: |
        select * from (values (1, timestamp '2024-05-01 10:00'), (2, timestamp '2024-05-04 17:00'))
          as refunds (sale_id, refunded_at)
    sql: |
      {{ config(materialized='incremental', unique_key='sale_id') }}
      select s.sale_id, s.sold_at, r.refunded_at
      from {{ ref('replay_prompt') }} s left join {{ ref('replay_refunds') }} r on r.sale_id = s.sale_id
      {% if is_incremental() %}
      where s.sold_at > (select max(sold_at) from {{ this }})[[ =>  or r.refunded_at > (select max(sold_at) from {{ this }})]]
      {% endif %}
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: arrives later in replay_refunds
    repair: suggested
    contains: ["or r.refunded_at > (select max(sold_at) from {{ this }})"]

  - name: replay_microbatch
    why: Each batch numbers a shop's sales from 1.
    committed:
      replay_timed.sql: |
        {{ config(event_time='sold_at') }}
        select * from {{ ref('replay_prompt') }} union all select 0, 1, 5, timestamp '2023-12-30 10:00'
    sql: |
      {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='sold_at', batch_size='year', begin='2023-01-01') }}
      select sale_id, sold_at,
        row_number() over (partition by shop_id[[ => , year(sold_at)]] order by sold_at) as nth
      from {{ ref('replay_timed') }}
    only: duckdb
    same_data: true
    expect: {trap.incremental-replay: WARN}
    says: in two batches

  - name: drift_moved_key
    why: Sale 6 moved to another shop, and its old row stayed.
    sql: |
      {{ config(materialized='incremental', unique_key=['sale_id', 'shop_id']) }}
      select sale_id, shop_id, sold_at from {{ ref('replay_prompt') }}
      {% if is_incremental() %} where sold_at > (select max(sold_at) - interval '2 days' from {{ this }}) {% endif %}
    after_build: insert into drift_moved_key values (6, 2, timestamp '2024-05-03 11:00')
    expect: {trap.incremental-drift: WARN}
    says: 1 row too many
    repair: suggested
    contains: ["unique_key=['sale_id']"]
    want: select sale_id, shop_id, sold_at from replay_prompt

  - name: drift_one_run_behind
    why: The next run loads what the table lacks.
    sql: |
      {{ config(materialized='incremental', unique_key='sale_id') }}
      select sale_id, amount, sold_at from {{ ref('replay_prompt') }}
      {% if is_incremental() %} where sold_at > (select max(sold_at) from {{ this }}) {% endif %}
    after_build: delete from drift_one_run_behind where sale_id > 5
    expect: {trap.incremental-drift: PASS}

  - name: replay_log_of_totals
    why: Each run adds one row of totals, under the last day that it saw.
    sql: |
      {{ config(materialized='incremental') }}
      with totals as (
          select (select max(sold_on) from {{ ref('replay_days') }}) as seen_until,
              (select count(*) from {{ ref('replay_days') }}) as sales
      )
      select * from totals
      {% if is_incremental() %} where seen_until > (select max(seen_until) from {{ this }}) {% endif %}
    expect: {trap.incremental-replay: N/A, trap.incremental-drift: N/A}
