# Rows and values that are lost to NULL, and steps that do nothing.
defaults:
  common:
    nl_tiers.sql: |
      select * from (values (1, date '2024-01-01', date '2024-03-02'), (1, date '2024-03-02', null),
          (2, date '2024-01-01', null)) as t(customer_id, valid_from, valid_to)
    nl_bands.sql: select * from (values (0, 30, 'low'), (30, 60, 'mid'), (60, 90, 'high')) as t(low, high, band)
    nl_events.sql: |
      select * from (values
          (1, 'a', 'de', 10, 2, timestamp '2024-03-01 10:01:07', '{"userId": 1}'),
          (2, 'a', 'DE', 20, null, timestamp '2024-03-02 11:12:00', '{"userId": 2}'),
          (3, 'a', 'FR', 30, null, timestamp '2024-03-03 12:23:00', '{"userId": 3}'),
          (4, null, 'FR', 40, 5, timestamp '2024-03-04 13:34:00', '{}'),
          (5, 'b', 'US', 50, null, timestamp '2024-03-05 14:45:00', '{"userId": null}'),
          (6, 'b', 'US', 50, 1, timestamp '2024-03-06 15:56:00', '{"userId": 6}')
      ) as t(event_id, team, country, price, rebate, seen_at, payload)
cases:
  - name: open_range_in_a_join
    why: The current tier has no end.
    sql: |
      select o.order_id, t.valid_from
      from {{ ref('stg_orders') }} o
      left join {{ ref('nl_tiers') }} t on t.customer_id = o.customer_id and o.order_date >= t.valid_from
          and [[ => (]]o.order_date < t.valid_to[[ =>  or t.valid_to is null)]]
    expect: {trap.null-dropped: WARN}
    repair: suggested

  - name: two_exclusions_one_finding
    why: The flag and the team are both NULL on rows that were meant to stay.
    sql: |
      select event_id from {{ ref('nl_events') }}
      where [[ => (]]team not like 'b%'[[ =>  or team is null)]] and [[ => (]]rebate <> 2[[ =>  or rebate is null)]]
    expect: {trap.null-dropped: WARN}
    says: team or rebate
    repair: suggested

  - name: exclusion_that_names_null
    why: The author has decided about NULL.
    sql: select event_id from {{ ref('nl_events') }} where team is not null and team <> 'b' and rebate > 0
    expect: {trap.null-dropped: PASS}

  - name: group_joined_back_on_null
    why: The events with no team have a total too.
    sql: |
      with totals as (select team, sum(price) as team_price from {{ ref('nl_events') }} group by 1)
      select e.event_id, t.team_price
      from {{ ref('nl_events') }} e left join totals t on t.team [[= => is not distinct from]] e.team
    expect: {trap.null-dropped: WARN}
    repair: suggested

  - name: null_beside_a_total
    why: The events with no team make a second row called all.
    sql: |
      select coalesce([[team => case when grouping(team) = 0 then coalesce(team, 'unknown') end]], 'all') as label,
          sum(price) as price
      from {{ ref('nl_events') }} group by rollup (team)
    expect: {trap.null-dropped: WARN}
    repair: suggested

  - name: null_in_the_top_band
    why: No rebate is not a large one.
    sql: |
      select event_id, case [[ => when rebate is null then null ]]when rebate < 2 then 'small' when rebate < 4 then 'medium'
          else 'large' end as size
      from {{ ref('nl_events') }}
    expect: {trap.null-dropped: WARN}
    repair: suggested

  - name: top_of_the_last_range
    why: The bands take their upper bound, and the order of 90 falls in none.
    sql: |
      select o.order_id, b.band
      from {{ ref('stg_orders') }} o join {{ ref('nl_bands') }} b on o.amount > b.low and o.amount [[< => <=]] b.high
    expect: {structure.3: WARN}
    repair: suggested

  - name: some_keys_in_lower_case
    why: One event spells its country de.
    sql: |
      select e.event_id, k.country_name
      from {{ ref('nl_events') }} e
      left join (select distinct * from {{ ref('stg_countries') }}) k on k.code = [[e.country => upper(e.country)]]
    expect: {structure.3: WARN}
    repair: suggested

  - name: list_lacks_an_entry
    why: Two customers are in the US.
    sql: |
      select c.customer_id, z.zone
      from {{ ref('stg_customers') }} c
      left join (values ('DE', 'west'), ('FR', 'west'), ('BN', 'east')[[ => , ('US', 'far')]]) as z (code, zone) on z.code = c.country_code
    expect: {structure.3: WARN}

  - name: list_of_exceptions
    why: The other countries keep their code.
    sql: |
      select c.customer_id, coalesce(z.zone, c.country_code) as zone
      from {{ ref('stg_customers') }} c
      left join (values ('DE', 'west'), ('FR', 'west'), ('BN', 'east')) as z (code, zone) on z.code = c.country_code
    expect: {structure.3: PASS}

  - name: json_key_in_lower_case
    why: The key is userId.
    sql: |
      select event_id, coalesce(cast(payload as json) ->> '[[userid => userId]]', 'nobody') as who from {{ ref('nl_events') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: case_lacks_a_branch
    why: Shipped orders get no stage.
    sql: |
      select order_id, case status when 'completed' then 'won' when 'returned' then 'lost' when 'cancelled' then 'lost'
          [[ => when 'shipped' then 'open' ]]end as stage
      from {{ ref('stg_orders') }}
    expect: {trap.lost-values: WARN}

  - name: safe_cast_of_another_format
    why: One amount has a separator. The word is what the safe cast is for.
    only: duckdb
    sql: |
      select id, try_cast([[written => replace(written, ',', '')]] as integer) as amount
      from (values (1, '12'), (2, '1,200'), (3, 'n/a')) as t(id, written)
    expect: {trap.lost-values: WARN}

  - name: price_less_no_rebate
    why: No rebate leaves the price as it is.
    sql: select event_id, price - [[rebate => coalesce(rebate, 0)]] as net from {{ ref('nl_events') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: change_from_no_earlier_row
    why: The first row has no change.
    sql: |
      with steps as (select event_id, price, lag(price) over (order by event_id) as earlier from {{ ref('nl_events') }})
      select event_id, price - earlier as rise from steps
    expect: {trap.lost-values: PASS}

  - name: rates_that_stop
    why: The rates end on the third day.
    sql: |
      select e.event_id, e.seen_at, r.rate
      from {{ ref('nl_events') }} e
      left join (select event_id, price as rate from {{ ref('nl_events') }}[[ where event_id < 4 => ]]) r on r.event_id = e.event_id
    expect: {trap.lost-values: WARN}

  - name: literal_with_one_letter_less
    why: The data says cancelled. No order is lost today, which is no fault.
    sql: select order_id from {{ ref('stg_orders') }} where status in ('[[canceled => cancelled]]', 'returned', 'lost')
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: literal_in_one_of_two_spellings
    why: The data has both DE and de.
    sql: select event_id from {{ ref('nl_events') }} where country [[= 'DE' => in ('DE', 'de')]]
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: count_of_zeros
    why: COUNT counts 0 and false too.
    sql: |
      select channel, count(case when amount > 40 then 1[[ else 0 => ]] end) as large,
          count([[amount < 20 => case when amount < 20 then 1 end]]) as small
      from {{ ref('stg_orders') }} group by 1
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: exclusions_joined_by_or
    why: Every country is not one of the two.
    sql: select customer_id from {{ ref('stg_customers') }} where country_code <> 'DE' [[or => and]] country_code <> 'FR'
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: grouped_by_an_instant
    why: Each event has a time of its own.
    sql: select [[seen_at,  => ]]team, count(*) as events from {{ ref('nl_events') }} group by 1[[, 2 => ]]
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: condition_belongs_in_the_join
    why: Customers with no large order were meant to stay.
    sql: |
      select c.customer_id, o.order_id
      from {{ ref('stg_customers') }} c left join {{ ref('stg_orders') }} o on o.customer_id = c.customer_id[[ =>  and o.amount > {{ var('large', 50) }}]]
      where [[o.amount > {{ var('large', 50) }} and  => ]]c.country_code <> 'BN'
    expect: {trap.left-join-cancelled: WARN}
    repair: suggested

  - name: blank_defeats_the_fallback
    why: A missing part is blank, and not NULL.
    sql: |
      select event_id, coalesce([[ => nullif(]]split_part(payload, ': ', 2)[[ => , '')]], country) as tail from {{ ref('nl_events') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: text_with_a_null_part
    why: The event with no team gets no code.
    sql: select event_id, country || [[team => coalesce(team, '')]] as code from {{ ref('nl_events') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: read_from_the_emptied_side
    why: The test for NULL is left over from an earlier version.
    sql: |
      select c.customer_id, o.channel
      from {{ ref('stg_customers') }} c left join {{ ref('stg_orders') }} o on o.customer_id = c.customer_id
      [[where o.customer_id is null => ]]
    expect: {trap.lost-values: WARN}

  - name: wide_arm_first
    why: No order is ever large.
    sql: |
      select order_id, case [[when amount > 20 then 'medium' when amount > 50 then 'large' => when amount > 50 then 'large' when amount > 20 then 'medium']]
          when amount > 5 then 'small' when amount > 0 then 'tiny' end as size
      from {{ ref('stg_orders') }}
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: union_arm_copied
    why: The second branch was meant to read the rebate.
    sql: |
      select event_id, price as amount from {{ ref('nl_events') }}
      union
      select event_id, [[price => rebate]] from {{ ref('nl_events') }}
    expect: {trap.idle-step: WARN}

  - name: key_cleaned_on_one_side
    why: The totals are by the cleaned code, and the events keep the raw one.
    sql: |
      with totals as (select replace(country, 'U', '') as code, sum(price) as total from {{ ref('nl_events') }} group by 1)
      select e.event_id, t.total
      from {{ ref('nl_events') }} e left join totals t on t.code = [[e.country => replace(e.country, 'U', '')]]
    expect: {structure.3: WARN}
    repair: suggested

  - name: count_named_for_its_group
    why: It says how often each channel was used.
    sql: select channel, count(*) as channel_count from {{ ref('stg_orders') }} group by 1
    expect: {value.2: [PASS, N/A], trap.idle-step: PASS}

  - name: many_rows_go_empty
    why: The readings stop at the 500th of 600 days, which the first rows do not show.
    sql: |
      with days as (select n, date '2022-01-01' + cast(n as integer) as day from generate_series(1, 600) as t (n))
      select days.n, days.day, readings.n as reading
      from days left join generate_series(1, [[500 => 600]]) as readings (n) on readings.n = days.n
    expect: {trap.lost-values: WARN}
    says: [always NULL after it]
