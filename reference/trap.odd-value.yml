about: >-
  It runs on models in scope. It reads the first 500 values of the first 60 columns, and of what
  goes into a SUM, AVG, MIN or MAX. A pattern takes at least 12 values. Each kind is reported for
  one column of a model.
kinds:
  mixed-scale:
    finds: >-
      A column's values fall in two groups, with a gap of at least 20 times that is wider than the
      range of the larger group, and no label tells them apart. Or a UNION or COALESCE joins values
      that are about 60, 100, 1,000, 3,600 or a million times apart. Or moments fall in January
      1970.
    repair: Divide the larger values.
    example:
      name: percents_among_fractions
      why: Some rows give the fill in percent.
      sql: |
        select game_id, [[ => case when fill > 1 then fill / 100.0 else ]]fill[[ =>  end]] as filled from {{ ref('sl_games') }}
      expect: {trap.odd-value: WARN}
      repair: suggested
      defaults: slips

  scaled-twice:
    finds: >-
      A value is scaled by 100, or by a million or more, and the same was done to it before, here or
      in a model above. Or small fractions are divided by a million or more.
    repair: Convert it once.
    example:
      name: cents_converted_twice
      why: The gate is in whole units by then.
      sql: |
        with gates as (select team, gate_cents / 100.0 as gate from {{ ref('sl_games') }})
        select team, sum(gate)[[ / 100.0 => ]] as gate from gates group by team
      expect: {trap.odd-value: WARN}
      repair: suggested
      defaults: slips

  placeholder:
    finds: >-
      A column holds -1 or a number of all nines far from its other values, a day such as 1970-01-01
      long before them, or a text such as `null` or `undefined`. Or a price, weight or the like is 0
      in a few rows of an average. A default that the SQL gives is no finding.
    repair: Add a NULLIF.
    example:
      name: code_for_no_reading
      why: One game has -999 for no reading.
      sql: |
        select team, avg([[ => nullif(]]warmth[[ => , -999)]]) as warmth from {{ ref('sl_games') }} group by team
      expect: {trap.odd-value: WARN}
      repair: suggested
      defaults: slips

  odd-sign:
    finds: A price, weight, count or the like is negative in up to a sixth of the rows.
    example:
      name: price_below_zero
      why: One game has a price of -12.
      sql: select game_id, seat_price from {{ ref('sl_games') }}[[ =>  where seat_price > 0]]
      expect: {trap.odd-value: WARN}
      defaults: slips

  share-out-of-range:
    finds: >-
      A ratio that is named as a share passes 100 or, where most of its values are fractions, 1.
      A figure over its own value in another row, or over a base that it adds to, is no share.
    example:
      name: part_over_the_rest
      why: The shop is divided by the wrong whole.
      sql: |
        select game_id, 100.0 * gate_cents / [[shop_cents => (gate_cents + shop_cents)]] as gate_pct from {{ ref('sl_games') }}
      expect: {trap.odd-value: WARN}
      defaults: slips

  odd-form:
    finds: >-
      Three quarters of a column's texts are alike but for their digits, and others have other marks
      or letters. A looked-up value counts once. Or a text that the model makes has spaces at an
      end, or is still in quotes.
    repair: Trim it, or take the quotes off.
    example:
      name: builds_in_two_forms
      why: A few builds have a prefix.
      sql: |
        select game_id, [[build => replace(build, 'v', '')]] as release from {{ ref('sl_games') }}
      expect: {trap.odd-value: WARN}
      defaults: slips
