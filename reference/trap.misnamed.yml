about: >-
  It runs on models in scope, and needs English names or a `--vocabulary`. It reports a column only
  if doing what its name says would change it.
kinds:
  opposite-of-name:
    finds: >-
      A first or lowest value is a MAX, a last or highest one a MIN, a next one a LAG, a previous
      one a LEAD, an average a sum, or a total an average.
    repair: Use the other function or order.
    example:
      name: latest_is_the_least
      why: The last game is the earliest.
      sql: |
        select team, [[min => max]](played_on) as last_game_on from {{ ref('sl_games') }} group by team
      expect: {trap.misnamed: WARN}
      repair: suggested
      defaults: slips

  other-unit:
    finds: >-
      A length of time is named for one unit and worked out in another. Or an age counts the turns
      of the year, and not whole years.
    repair: Convert it.
    example:
      name: hours_in_minutes
      why: Seconds over 60 are minutes.
      sql: |
        select game_id, extract(epoch from ended_at - began_at) / [[60.0 => 3600.0]] as hours_played from {{ ref('sl_games') }}
      expect: {trap.misnamed: WARN}
      repair: suggested
      defaults: slips

  other-span:
    finds: >-
      A column is named for N periods, and its frame runs from N PRECEDING to the current row, which
      is one more.
    repair: Shorten the frame.
    example:
      name: three_games_are_four
      why: Three before and this one are four.
      sql: |
        select game_id,
            sum(home_goals) over (order by game_id rows between [[3 => 2]] preceding and current row) as goals_3_games
        from {{ ref('sl_games') }}
      expect: {trap.misnamed: WARN}
      repair: suggested
      defaults: slips
