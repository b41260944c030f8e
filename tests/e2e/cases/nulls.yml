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

  - name: top_of_the_last_range
    why: The bands take their upper bound, and the order of 90 falls in none.
    sql: |
      select o.order_id, b.band
      from {{ ref('stg_orders') }} o join {{ ref('nl_bands') }} b on o.amount > b.low and o.amount [[< => <=]] b.high
    expect: {structure.3: WARN}
    repair: suggested

  - name: list_of_exceptions
    why: The other countries keep their code.
    sql: |
      select c.customer_id, coalesce(z.zone, c.country_code) as zone
      from {{ ref('stg_customers') }} c
      left join (values ('DE', 'west'), ('FR', 'west'), ('BN', 'east')) as z (code, zone) on z.code = c.country_code
    expect: {structure.3: PASS}

  - name: change_from_no_earlier_row
    why: The first row has no change.
    sql: |
      with steps as (select event_id, price, lag(price) over (order by event_id) as earlier from {{ ref('nl_events') }})
      select event_id, price - earlier as rise from steps
    expect: {trap.lost-values: PASS}

  - name: literal_in_one_of_two_spellings
    why: The data has both DE and de.
    sql: select event_id from {{ ref('nl_events') }} where country [[= 'DE' => in ('DE', 'de')]]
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

  - name: text_with_a_null_part
    why: The event with no team gets no code.
    sql: select event_id, country || [[team => coalesce(team, '')]] as code from {{ ref('nl_events') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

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
