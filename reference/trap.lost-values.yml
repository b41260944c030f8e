about: >-
  It runs on models in scope. Joins and expressions are first measured on 100,000 rows of each
  table, and in full once those show a fault, so one that lies only in later rows can be missed.
kinds:
  lost-cast:
    finds: A safe cast fails on values that have digits.
    repair: >-
      Take the separators and signs of currency out of a number. Swap a format's day and month, or
      cut a date's text short.
    example:
      name: safe_cast_of_another_format
      why: One amount has a separator. The word is what the safe cast is for.
      only: duckdb
      sql: |
        select id, try_cast([[written => replace(written, ',', '')]] as integer) as amount
        from (values (1, '12'), (2, '1,200'), (3, 'n/a')) as t(id, written)
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: nulls

  lost-json:
    finds: A JSON path misses a key that the document has.
    repair: Spell it as the data does.
    example:
      name: json_key_in_lower_case
      why: The key is userId.
      sql: |
        select event_id, coalesce(cast(payload as json) ->> '[[userid => userId]]', 'nobody') as who from {{ ref('nl_events') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: nulls

  lost-pattern:
    finds: A pattern fits no value, or misses from 1% to half of those that have its label.
    example:
      name: pattern_misses_capitals
      why: Two codes are in capitals.
      only: duckdb
      sql: |
        select id, regexp_extract([[code => lower(code)]], 'sku-([0-9]+)', 1) as sku
        from (values (1, 'sku-12'), (2, 'sku-7'), (3, 'SKU-9'), (4, 'SKU-2')) as t(id, code)
      expect: {trap.lost-values: WARN}

  lost-branch:
    finds: A CASE that maps one column has no ELSE, and no branch for 1% to half of its values.
    example:
      name: case_lacks_a_branch
      why: Shipped orders get no stage.
      sql: |
        select order_id, case status when 'completed' then 'won' when 'returned' then 'lost' when 'cancelled' then 'lost'
            [[ => when 'shipped' then 'open' ]]end as stage
        from {{ ref('stg_orders') }}
      expect: {trap.lost-values: WARN}
      defaults: nulls

  null-operand:
    finds: >-
      `+` or `-` meets a NULL total, or a column that is often NULL and never 0, or a comparison has a
      NULL total on its low side. Or `||` meets a NULL in up to half the rows. Or a total that an
      outer join pads is tested for 0.
    repair: Add a COALESCE.
    example:
      name: price_less_no_rebate
      why: No rebate leaves the price as it is.
      sql: select event_id, price - [[rebate => coalesce(rebate, 0)]] as net from {{ ref('nl_events') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: nulls

  blank:
    finds: >-
      A blank defeats a COALESCE, passes IS NOT NULL or is counted as a value, or a column read from
      JSON mixes blanks and NULLs.
    repair: Add a NULLIF.
    example:
      name: blank_defeats_the_fallback
      why: A missing part is blank, and not NULL.
      sql: |
        select event_id, coalesce([[ => nullif(]]split_part(payload, ': ', 2)[[ => , '')]], country) as tail from {{ ref('nl_events') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: nulls

  emptied-side:
    finds: One or two columns are read from the side of a join that an IS NULL test empties.
    example:
      name: read_from_the_emptied_side
      why: The test for NULL is left over from an earlier version.
      sql: |
        select c.customer_id, o.channel
        from {{ ref('stg_customers') }} c left join {{ ref('stg_orders') }} o on o.customer_id = c.customer_id
        [[where o.customer_id is null => ]]
      expect: {trap.lost-values: WARN}
      defaults: nulls

  lost-slot:
    finds: An attribute's value comes in two columns and one is read, or the wrong one is.
    repair: Read both.
    example:
      name: empty_slot_read
      why: No value is kept as an integer.
      sql: |
        select meter_id, max(case when tariff = 'day' then [[int_value => real_value]] end) as by_day
        from {{ ref('sp_readings') }} group by 1
      expect: {trap.lost-values: WARN}
      says: real_value
      defaults: surprises

  dead-column:
    finds: >-
      A column is always NULL because its source is, and one of nearly that name is filled and
      unread.
    repair: Read that one.
    example:
      name: dead_column_read
      why: The street is kept in another column.
      sql: select reading_id, trim([[street => street_text]]) as address from {{ ref('sp_readings') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      says: street_text
      defaults: surprises

  gone-empty:
    finds: A joined or source column is always filled up to some date, and never after.
    example:
      name: rates_that_stop
      why: The rates end on the third day.
      sql: |
        select e.event_id, e.seen_at, r.rate
        from {{ ref('nl_events') }} e
        left join (select event_id, price as rate from {{ ref('nl_events') }}[[ where event_id < 4 => ]]) r on r.event_id = e.event_id
      expect: {trap.lost-values: WARN}
      defaults: nulls

  band-gap:
    finds: >-
      One band of a CASE ends at or just below the number at which another starts, and values
      between them fall to the ELSE.
    repair: Close the gap.
    example:
      name: bands_that_do_not_meet
      why: Five goals are neither few nor many.
      sql: |
        select game_id, case when home_goals < 5 then 'few' when home_goals [[> => >=]] 5 then 'many' else 'unknown' end as band
        from {{ ref('sl_games') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: slips

  cut-text:
    finds: >-
      LEFT, SUBSTR or LPAD to at most 32 characters, or a SPLIT_PART of the last part, keeps most
      values whole and cuts up to a third. Or a cast to an integer takes the leading zeros off some
      codes.
    example:
      name: long_seats_cut
      why: A few seats have four digits.
      sql: |
        select game_id, left(seat, [[6 => 7]]) as place from {{ ref('sl_games') }}
      expect: {trap.lost-values: WARN}
      defaults: slips

  whole-match:
    finds: REGEXP_EXTRACT has one group and no number for it, on a warehouse that then gives the whole match.
    repair: Ask for the group.
    example:
      name: group_not_asked_for
      why: The number keeps its block.
      only: duckdb
      sql: select game_id, regexp_extract(seat, '-([0-9]+)'[[ => , 1]]) as place from {{ ref('sl_games') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: slips

  partly-cleaned:
    finds: A REGEXP_REPLACE replaces only the first match, and some values have more.
    repair: Add the flag `g`.
    example:
      name: first_match_only
      why: Only the first digit goes.
      sql: |
        select game_id, regexp_replace(seat, '[0-9]', ''[[ => , 'g']]) as block from {{ ref('sl_games') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: slips

  lost-time-part:
    finds: >-
      The minutes, hours or days of an interval are taken without its larger parts, or the months of
      two dates are subtracted across years. Or a format has minutes for the month, or the like.
    repair: Convert the whole, or correct the format.
    example:
      name: minutes_without_hours
      why: A game of 70 minutes is given 10.
      sql: |
        select game_id, [[extract(minute from ended_at - began_at) => floor(extract(epoch from ended_at - began_at) / 60)]] as played
        from {{ ref('sl_games') }}
      expect: {trap.lost-values: WARN}
      repair: suggested
      defaults: slips
