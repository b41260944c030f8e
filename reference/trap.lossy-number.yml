kinds:
  lossy-number:
    finds: >-
      Integer division, or a cast to under two decimals, loses fractions that the data has. Or a
      cast to more decimals, or the rounding of a factor, moves a value by over 1%.
    repair: >-
      Divide exactly, or drop the cast. A cast that is compared with `=` or IN becomes a range.
    example:
      name: cast_loses_cents
      why: The scale is zero.
      committed:
        prices.sql: select 10.49 as price
      sql: select price::decimal(38, [[0 => 2]]) as price from {{ ref('prices') }}
      expect: {trap.lossy-number: WARN}
      want: values (10.49)
