about: >-
  It runs on models in scope. A literal that matches nothing in any spelling is no finding unless it
  empties a step, nor is a filter that removes nothing today. Spellings and blanks in a result are
  sought in its first 256 rows.
kinds:
  other-spelling:
    finds: >-
      The data spells a literal or a LIKE pattern otherwise: in case, padding, separators, a letter,
      an ending, a word at one end of half the column's literals or more, or with another word for
      yes or no. Or another value takes its place from some day on.
    repair: Take the data's spelling, or use ILIKE.
    example:
      name: literal_with_one_letter_less
      why: The data says cancelled. No order is lost today, which is no fault.
      sql: select order_id from {{ ref('stg_orders') }} where status in ('[[canceled => cancelled]]', 'returned', 'lost')
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: nulls

  counts-all:
    finds: >-
      COUNT of a condition, or of a CASE with `else 0`, counts the rows that fail it too. Or AVG or
      MIN takes in that 0.
    repair: Count only those that pass.
    example:
      name: count_of_zeros
      why: COUNT counts 0 and false too.
      sql: |
        select channel, count(case when amount > 40 then 1[[ else 0 => ]] end) as large,
            count([[amount < 20 => case when amount < 20 then 1 end]]) as small
        from {{ ref('stg_orders') }} group by 1
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: nulls

  idle-filter:
    finds: >-
      A condition decides nothing: `x <> 'a' or x <> 'b'`, `x > 1 or x < 9`, `x = null`,
      `x = 'a' and x <> 'b'`, or a bound of six or more digits that is 100 times below every value.
    repair: Use AND or IS NULL, drop the equality, or scale the value.
    example:
      name: exclusions_joined_by_or
      why: Every country is not one of the two.
      sql: select customer_id from {{ ref('stg_customers') }} where country_code <> 'DE' [[or => and]] country_code <> 'FR'
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: nulls

  hidden-arm:
    finds: An earlier, wider WHEN takes all the rows of a later one, or both have one side of an OR.
    repair: Put the narrower first.
    example:
      name: wide_arm_first
      why: No order is ever large.
      sql: |
        select order_id, case [[when amount > 20 then 'medium' when amount > 50 then 'large' => when amount > 50 then 'large' when amount > 20 then 'medium']]
            when amount > 5 then 'small' when amount > 0 then 'tiny' end as size
        from {{ ref('stg_orders') }}
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: nulls

  filled-before:
    finds: >-
      A select item tests for NULL a column that a COALESCE has filled, here or in a model above, and
      would change if it tested for the default.
    repair: Test for the default.
    example:
      name: null_tested_after_its_default
      why: Every game seems to have a discount.
      sql: |
        with games as (select game_id, coalesce(discount, 0) as discount from {{ ref('sl_games') }})
        select game_id, case when discount [[is null => = 0]] then 'full' else 'reduced' end as price from games
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: slips

  repeated-arm:
    finds: Two branches of a UNION over one table give the same rows.
    example:
      name: union_arm_copied
      why: The second branch was meant to read the rebate.
      sql: |
        select event_id, price as amount from {{ ref('nl_events') }}
        union
        select event_id, [[price => rebate]] from {{ ref('nl_events') }}
      expect: {trap.idle-step: WARN}
      defaults: nulls

  idle-group:
    finds: >-
      A timestamp in GROUP BY leaves nearly every group one row, or a summed column is also a key.
    repair: Drop the key, or group by day.
    example:
      name: grouped_by_an_instant
      why: Each event has a time of its own.
      sql: select [[seen_at,  => ]]team, count(*) as events from {{ ref('nl_events') }} group by 1[[, 2 => ]]
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: nulls

  lone-rows:
    finds: A count or a window gives one value throughout, because its keys are unique by then.
    example:
      name: counted_after_the_dedupe
      why: One reading of each meter is left by then.
      sql: |
        with ranked as (
            select meter_id, row_number() over (partition by meter_id order by reading_id) as n
            from {{ ref('sp_readings') }}
        )
        select meter_id, count(*) as readings from ranked [[where n = 1 => where n > 0]] group by 1
      expect: {trap.idle-step: WARN}
      says: same in every row
      defaults: surprises

  stray-spelling:
    finds: >-
      A group key, a CASE, a LOWER or UPPER, or a distinct count has values that differ only in case
      or padding.
    repair: Trim it, and give it one case.
    example:
      name: padded_category_grouped
      why: Gas comes out twice.
      sql: select [[fuel => trim(fuel)]] as fuel, count(*) as readings from {{ ref('sp_readings') }} group by 1
      expect: {trap.idle-step: WARN}
      repair: suggested
      says: case or padding
      defaults: surprises

  blank-key:
    finds: A blank id is a group of its own.
    example:
      name: blank_is_a_group
      why: The readings with no reader are not one reader's.
      sql: |
        select [[reader_id => nullif(reader_id, '')]] as reader_id, count(*) as readings
        from {{ ref('sp_readings') }} group by 1
      expect: {trap.idle-step: WARN}
      says: blank
      defaults: surprises

  dead-step:
    finds: >-
      Six or more rows come to a WHERE or a join, and its literals or an IS NOT NULL let none pass.
      Some input must have 20 rows.
    repair: Take the one value that those rows have, or the one that differs only in its padding.
    example:
      name: literals_never_meet
      why: Ulm is in the south, and COALESCE hides that the join finds nothing.
      sql: |
        select h.hire_id, coalesce(b.price, 0) as price from {{ ref('hires') }} h
        left join {{ ref('bikes') }} b on b.bike_id = h.bike_id and b.region = [['north' => 'south']] and b.town = 'Ulm'
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: rows

  bypassed-step:
    finds: Nothing reads a CTE that leaves rows out, and a later step reads its input.
    repair: Read the CTE.
    example:
      name: filter_is_gone_around
      why: The last query still reads the first step.
      sql: |
        with every_one as (select * from {{ ref('hires') }}),
        long_ones as (select * from every_one where hours > 15)
        select hire_id, hours from [[every_one => long_ones]]
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: rows

  constant-result:
    finds: >-
      A flag that is never true, a CASE, or a figure that is NULL, blank, 0 or a ratio of 1, is the
      same throughout, though it is made from 16 or more rows that vary. It is reported only where
      this check finds no cause. A test for one category is left alone if a CASE before it gives that
      label, or if the tests beside it take every row. So is a LAG or LEAD along a snapshot.
    example:
      name: threshold_in_another_unit
      why: The fee is in whole units, and the threshold in cents.
      sql: |
        select game_id, fee > [[2000 => 20]] as is_dear from {{ ref('sl_games') }}
      expect: {trap.idle-step: WARN}
      defaults: slips

  misread-pattern:
    finds: >-
      A test matches nothing, and would in another syntax: `%` in `=` or a regular expression, `*` or no
      wildcard in LIKE, or a list within one text. Or LIKE takes in more than its word, by a bare `_`
      or as `%paid` takes in `unpaid`.
    repair: Write it in the syntax of its test.
    example:
      name: pattern_compared_by_equals
      why: No topic has a percent sign.
      sql: select call_id, topic [[= => like]] 'bill%' as is_billing from {{ ref('calls') }}
      expect: {trap.idle-step: WARN}
      repair: suggested
      defaults: picks
