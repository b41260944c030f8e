# Slips between siblings, names that are not kept, odd values, and parts that are lost.
defaults:
  pack: totals
  common:
    sl_games.sql: |
      select n as game_id, 'team ' || cast(n % 3 as varchar) as team,
          n % 5 + 3 as home_goals, n % 4 + 2 as away_goals, n % 2 as home_own, n % 3 as away_own,
          date '2024-01-01' + n * 17 as played_on, date '1990-03-01' + n * 40 as born_on,
          timestamp '2024-01-01 10:00:00' as began_at,
          timestamp '2024-01-01 10:00:00' + n * interval '7 minutes' as ended_at,
          1000 + n * 130 as gate_cents, 900 + n * 70 as shop_cents, 11 + n * 1.25 as fee,
          case when n = 7 then -999 else 10 + n end as warmth,
          case when n = 7 then -12 else 10 + n end as seat_price,
          case when n % 6 = 0 then 60 + n else 0.6 + n / 100.0 end as fill,
          case when n % 8 = 0 then 'v' else '' end || '2.' || cast(n as varchar) as build,
          case when n = 3 then 'undefined' when n % 2 = 0 then 'rain' else 'sun' end as sky,
          case when n % 6 = 0 then 'AB-1234' else 'AB-123' end as seat,
          case when n % 4 = 0 then 'EUR' else 'USD' end as currency, n * 3 as amount,
          case when n % 4 = 0 then 'Y' when n % 2 = 0 then 'true' else 'N' end as was_shown,
          case when n % 5 = 0 then null when n % 2 = 0 then 'M' else 'F' end as league,
          case when n % 3 = 0 then 0.1 end as discount,
          'club ' || cast(n % 4 as varchar) as from_club, 'club ' || cast(n % 5 as varchar) as to_club
      from (values (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16),
          (17), (18), (19), (20), (21), (22), (23), (24)) as t(n)
cases:
  - name: slips_that_are_none
    why: Siblings share a base, a column is given raw beside its converted form, and each name is kept.
    sql: |
      select game_id, gate_cents, gate_cents / 100.0 as gate, shop_cents, shop_cents / 100.0 as shop,
          home_goals - home_own as home_net, away_goals - away_own as away_net,
          home_goals - home_goals * 0.1 as shaded, (home_goals - away_goals) * 1.0 / away_goals as lead_by,
          lag(home_goals) over (order by played_on) as previous_goals,
          lead(home_goals) over (order by played_on desc) as prior_goals,
          sum(home_goals) over (order by game_id rows between 2 preceding and current row) as goals_3_games,
          extract(epoch from ended_at - began_at) / 3600.0 as hours_played,
          case when home_goals > away_goals then 'won' when home_goals < away_goals then 'lost' else 'drawn' end as result,
          case league when 'M' then 'men' else 'other' end as side, left(seat, 2) as block
      from {{ ref('sl_games') }}
    expect: {trap.slip: PASS, trap.misnamed: PASS, trap.odd-value: PASS, trap.lost-values: PASS,
      trap.null-dropped: PASS, trap.idle-step: PASS}

  - name: pivot_copied_whole
    why: The second count still asks for rain.
    sql: |
      select team, count(case when sky = 'rain' then 1 end) as rain_games,
          count(case when sky = '[[rain => sun]]' then 1 end) as sun_games
      from {{ ref('sl_games') }} group by team
    expect: {trap.slip: WARN}
    repair: suggested

  - name: growth_without_brackets
    why: Only the old value is divided.
    sql: select game_id, [[ => (]]fee - home_goals[[ => )]] / home_goals as growth from {{ ref('sl_games') }}
    expect: {trap.slip: WARN}
    repair: suggested

  - name: union_in_cents_and_units
    why: The gate is in cents, and the fees are not.
    sql: |
      select game_id, 'fee' as kind, fee as taken from {{ ref('sl_games') }}
      union all
      select game_id, 'gate', gate_cents[[ =>  / 100.0]] from {{ ref('sl_games') }}
    expect: {trap.odd-value: WARN}
    repair: suggested

  - name: two_words_for_yes
    why: Some rows say true.
    sql: select game_id, was_shown in ('Y'[[ => , 'true']]) as on_air from {{ ref('sl_games') }}
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: zeros_in_an_average
    why: The sunny days count as rainy ones with no gate.
    sql: select team, avg(case when sky = 'rain' then gate_cents [[else 0  => ]]end) as wet_gate from {{ ref('sl_games') }} group by team
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: exception_that_is_null
    why: A game of no league is no exception.
    sql: |
      select game_id, coalesce(home_goals > 2 and [[ => (]]league <> 'M'[[ =>  or league is null)]], false) as is_listed
      from {{ ref('sl_games') }}
    expect: {trap.null-dropped: WARN}
    repair: suggested

  - name: null_takes_the_other_label
    why: A game of no league is called a women's game.
    sql: |
      select game_id, case [[ => when league is null then null ]]when league = 'M' then 'men' else 'women' end as side
      from {{ ref('sl_games') }}
    expect: {trap.null-dropped: WARN}
    repair: suggested

  - name: one_less_no_discount
    why: A fee with no discount is lost.
    sql: select game_id, fee * (1 - [[ => coalesce(]]discount[[ => , 0)]]) as due from {{ ref('sl_games') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: months_across_years
    why: The months between two dates leave out the years.
    sql: |
      select game_id, extract(month from played_on) - extract(month from born_on)[[ =>  + 12 * (extract(year from played_on) - extract(year from born_on))]] as months_old
      from {{ ref('sl_games') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: further_figure_is_no_treatment
    why: The gate is given as it is too, so its yearly figure says nothing of the shop.
    sql: select game_id, gate_cents, shop_cents, gate_cents * 12 as yearly_gate from {{ ref('sl_games') }}
    expect: {trap.slip: PASS}

  - name: index_may_pass_its_base
    why: One ratio adds to its base, and the other is over the game before.
    sql: |
      select game_id, (gate_cents + shop_cents - fee) * 100.0 / gate_cents as kept_pct,
          gate_cents * 100.0 / lag(gate_cents) over (order by game_id) as held_pct
      from {{ ref('sl_games') }}
    expect: {trap.odd-value: PASS}

  - name: category_with_no_rows
    why: Every game has one of the other two currencies.
    sql: |
      select game_id, currency = 'EUR' as in_euros, currency = 'USD' as in_dollars, currency = 'JPY' as in_yen
      from {{ ref('sl_games') }}
    expect: {trap.idle-step: PASS}

  - name: category_under_another_name
    why: No test takes the games in dollars.
    sql: |
      select game_id, currency = 'EUR' as in_euros, currency = '[[dollar => USD]]' as in_dollars from {{ ref('sl_games') }}
    expect: {trap.idle-step: WARN}

  - name: label_with_no_rows
    why: The model above has that label, and gives it to no game so far.
    committed:
      sl_crowds.sql: |
        select game_id, team, case when gate_cents > 9000 then 'full' when gate_cents > 2000 then 'fair' else 'thin' end as crowd
        from {{ ref('sl_games') }}
    sql: select team, count(case when crowd = 'full' then 1 end) as full_games from {{ ref('sl_crowds') }} group by team
    expect: {trap.idle-step: PASS}

  - name: punctuation_that_is_meant
    why: One alias is on its own line with AS, one has none on the same line, and the text is a label.
    sql: |
      select game_id,
          upper(team)
              as club,
          home_goals + away_goals goals,
          'fee' as measure, 'amount' as amount, amount as figure
      from {{ ref('sl_games') }}
    expect: {trap.slip: PASS}

  - name: or_repeated_in_a_later_when
    why: Every rainy game is taken by the first WHEN.
    sql: |
      select game_id,
          case when [[sky = 'rain' or (warmth < 20 and fee > 20) => (sky = 'rain' or warmth < 20) and fee > 20]] then 'covered'
              when [[sky = 'rain' or (warmth < 20 and fee <= 20) => (sky = 'rain' or warmth < 20) and fee <= 20]] then 'refunded'
              else 'open' end as stand
      from {{ ref('sl_games') }}
    expect: {trap.idle-step: WARN}
    says: [decides nothing here]

  - name: mart_gate_totals
    why: The model that was made for it is read by nothing.
    committed:
      stg_gate_totals.sql: select team, sum(gate_cents) as cents from {{ ref('sl_games') }} group by team
      stg_shop.sql: select team, sky, sum(shop_cents) as cents from {{ ref('sl_games') }} group by team, sky
    sql: select * from {{ ref('stg_shop') }}
    expect: {trap.slip: WARN}
    says: [stg_gate_totals]

  - name: default_tested_beside_null
    why: The test for NULL is idle, and the one beside it sees to the default.
    sql: |
      with games as (select game_id, coalesce(discount, 0) as discount from {{ ref('sl_games') }})
      select game_id, case when discount is null or discount = 0 then 'full' else 'reduced' end as price from games
    expect: {trap.idle-step: PASS}

  - name: word_sought_within_names
    why: No name equals the word, so the search is meant.
    sql: |
      with words as (select 'team' as word union all select 'm ')
      select g.game_id, words.word from {{ ref('sl_games') }} g join words on g.team like '%' || words.word || '%'
    expect: {trap.near-lookup: PASS}

  - name: brackets_list_choices
    why: The group only lists the blocks, and the whole match is meant.
    only: duckdb
    sql: select game_id, regexp_extract(seat, '(AB|CD)-[0-9]') as place from {{ ref('sl_games') }}
    expect: {trap.lost-values: PASS}
