# Rows that find no partner, that no filter lets through, or that should not be there.
defaults:
  pack: rows
  common:
    hires.sql: |
      select n as hire_id, 1 + n % 6 as bike_id, date '2025-03-01' + n as hired_on, 10 + n as hours,
          case when n % 3 = 0 then 'web' else 'desk' end as sold_by
      from (select cast(i as integer) as n from generate_series(1, 24) as t(i)) as numbers
    bikes.sql: |
      select * from (values (1, 'b-100', 'Kiel', 'north', 4), (2, 'b-200', 'Kiel', 'north', 5),
        (3, 'b-300', 'Ulm', 'south', 6), (4, 'b-400', 'Ulm', 'south', 7), (5, 'b-500', 'Ulm', 'south', 8),
        (6, 'b-600', 'Kiel', 'north', 9)) as t(bike_id, tag, town, region, price)
    hire_extras.sql: |
      select hire_id, bike_id, hours, hire_id % 8 = 0 as is_deleted,
          case when hire_id % 7 = 0 then 'void' else 'done' end as hire_status,
          case when hire_id % 5 > 0 then 1 + hire_id % 4 end as guide_id
      from {{ ref('hires') }}
    bike_prices.sql: |
      select bike_id, price, date '2025-03-01' as updated_on from {{ ref('bikes') }}
      union all select bike_id, price + 1, date '2025-03-11' from {{ ref('bikes') }}
      union all select bike_id, price + 2, date '2025-03-21' from {{ ref('bikes') }}

cases:
  - name: totals_lost_by_an_inner_join
    why: Bike 5 was never hired late in the month, and loses its early hours.
    sql: |
      with early as (select bike_id, sum(hours) as hours from {{ ref('hires') }} where hire_id < 20 group by 1),
      late as (select bike_id, sum(hours) as hours from {{ ref('hires') }} where hire_id >= 20 group by 1)
      select early.bike_id, early.hours + [[late.hours => coalesce(late.hours, 0)]] as hours
      from early [[inner => left]] join late on late.bike_id = early.bike_id
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: lookup_drops_two_rows
    why: Two hires are of no known bike, which is under a tenth.
    files:
      odd_hires.sql: select hire_id, case when hire_id > 2 then bike_id end as bike_id from {{ ref('hires') }}
    sql: |
      select h.hire_id, b.town
      from {{ ref('odd_hires') }} h [[inner => left]] join {{ ref('bikes') }} b on b.bike_id = h.bike_id
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: join_chooses_by_its_where
    why: The rows that miss would fail the filter anyway.
    sql: |
      select h.hire_id, b.region from {{ ref('hires') }} h
      join {{ ref('bikes') }} b on b.bike_id = h.bike_id + 2 where b.town = 'Ulm'
    expect: {structure.3: PASS, trap.missed-match: PASS}

  - name: factor_has_a_fallback
    why: A bike with no price of its own costs 5.
    sql: |
      with priced as (select * from {{ ref('bikes') }} where bike_id > 1)
      select h.hire_id, h.hours * coalesce(p.price, 5) as charge
      from {{ ref('hires') }} h left join priced p on p.bike_id = h.bike_id
    expect: {trap.missed-match: PASS}

  - name: exceptions_are_none_today
    why: A step that seeks faults may find none.
    sql: |
      with faults as (select hire_id from {{ ref('hires') }} where hours < 0)
      select h.hire_id, f.hire_id is not null as is_fault
      from {{ ref('hires') }} h left join faults f on f.hire_id = h.hire_id
    expect: {trap.idle-step: PASS, trap.missed-match: PASS}

  - name: literal_has_a_word_more
    sql: select hire_id from {{ ref('hires') }} where sold_by <> [['by web' => 'web']]
    why: The data has no prefix.
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: literal_was_renamed
    why: From the middle of the month the desk is called a counter.
    files:
      renamed_hires.sql: |
        select hire_id, hired_on, case when sold_by = 'desk' and hire_id > 12 then 'counter' else sold_by end as sold_by
        from {{ ref('hires') }}
    sql: select hire_id from {{ ref('renamed_hires') }} where sold_by [[= 'desk' => in ('desk', 'counter')]]
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: range_written_with_or
    why: Every number is above the one bound or below the other.
    sql: select hire_id from {{ ref('hires') }} where hours > 15 [[or => and]] hours < 30
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: day_restated_under_distinct
    why: Two days came again with other figures.
    committed:
      daily_exports.sql: |
        select hired_on, hours, hired_on + 1 as loaded_on from {{ ref('hires') }}
        union all select hired_on, hours + hire_id % 2, hired_on + 3 from {{ ref('hires') }} where hire_id < 5
    sql: |
      select [[distinct hired_on, hours => hired_on, max(hours) as hours]] from {{ ref('daily_exports') }}[[ =>  group by 1]]
    expect: {trap.unexplained: WARN}
    repair: suggested

  - name: dedupe_by_a_changing_column
    why: Two hires came again under another bike.
    files:
      hire_feed.sql: |
        select bike_id, hire_id, hired_on as updated_on from {{ ref('hires') }}
        union all select bike_id + 1, hire_id, hired_on + 1 from {{ ref('hires') }} where hire_id < 3
    sql: |
      with ranked as (
          select *, row_number() over (partition by [[bike_id, hire_id => hire_id]] order by updated_on desc) as nth
          from {{ ref('hire_feed') }}
      )
      select bike_id, hire_id, updated_on from ranked where nth = 1
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: join_lacks_a_kind
    why: Each bike has a day rate, and two have a night rate too.
    files:
      bike_rates.sql: |
        select bike_id, 'day' as shift, price from {{ ref('bikes') }}
        union all select bike_id, 'night', price * 2 from {{ ref('bikes') }} where bike_id < 3
    sql: |
      select h.hire_id, h.hired_on, r.price from {{ ref('hires') }} h
      left join {{ ref('bike_rates') }} r on r.bike_id = h.bike_id[[ =>  and r.shift = 'day']]
    expect: {trap.near-lookup: WARN}
    repair: suggested

  - name: column_of_the_optional_side
    why: Both sides know the tag, and the model asks the one that may be missing.
    files:
      serviced_bikes.sql: select bike_id, tag, price as fee from {{ ref('bikes') }} where bike_id < 5
    sql: |
      select b.bike_id, [[s => b]].tag, s.fee
      from {{ ref('bikes') }} b left join {{ ref('serviced_bikes') }} s on s.bike_id = b.bike_id
    expect: {trap.near-lookup: WARN}
    repair: suggested

  - name: deleted_flag_is_passed_on
    why: A reader can filter by both marks.
    sql: select hire_id, is_deleted, hire_status from {{ ref('hire_extras') }}
    expect: {trap.stray-rows: PASS}

  - name: deleted_rows_are_looked_up
    why: What is deleted may still be referred to.
    sql: |
      select h.hire_id, e.hours from {{ ref('hires') }} h join {{ ref('hire_extras') }} e on e.hire_id = h.hire_id
    expect: {trap.stray-rows: PASS}

  - name: void_rows_are_added_up
    why: Three hires were voided.
    sql: |
      select bike_id, sum(hours) as hours from {{ ref('hire_extras') }}
      where not is_deleted[[ =>  and hire_status <> 'void']]
      group by 1
    expect: {trap.stray-rows: WARN}
    repair: suggested

  - name: step_named_for_a_kind
    why: The CTE takes the desk's hires too.
    sql: |
      with web_sales as (select * from {{ ref('hires') }}[[ =>  where sold_by = 'web']])
      select bike_id, count(*) as sales from web_sales group by 1
    expect: {trap.stray-rows: WARN}
    repair: suggested

  - name: one_branch_lacks_the_filter
    why: Only the older hires are cleared of short ones.
    files:
      older_hires.sql: select hire_id + 100 as hire_id, hours from {{ ref('hires') }}
    sql: |
      select hire_id from {{ ref('older_hires') }} where hours > 13
      union all
      select hire_id from {{ ref('hires') }}[[ =>  where hours > 13]]
    expect: {trap.stray-rows: WARN}
    repair: suggested

  - name: key_of_the_missing_side
    why: Bike 5 has no late hires, and so no id.
    sql: |
      with late as (select bike_id, count(*) as hires from {{ ref('hires') }} where hire_id >= 20 group by 1)
      select [[late => b]].bike_id, b.town, late.hires from {{ ref('bikes') }} b left join late on late.bike_id = b.bike_id
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: own_id_meets_by_chance
    why: Each of six hires is given the bike of its own number.
    sql: |
      select h.hire_id, b.tag from {{ ref('hires') }} h
      left join {{ ref('bikes') }} b on b.bike_id = h.[[hire_id => bike_id]] where h.hire_id < 7
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: every_snapshot_is_added_up
    why: Each bike is there three times.
    files:
      bike_snapshots.sql: select bike_id, price, updated_on as snapshot_date from {{ ref('bike_prices') }}
    sql: select sum(price) as worth from {{ ref('bike_snapshots') }}[[ =>  where snapshot_date = date '2025-03-21']]
    expect: {trap.stray-rows: WARN}

  - name: rank_keeps_a_whole_batch
    why: All the prices of the last day are meant.
    sql: |
      with ranked as (
          select *, rank() over (partition by bike_id % 2 order by updated_on desc) as nth from {{ ref('bike_prices') }}
      )
      select bike_id, price from ranked where nth = 1
    expect: {trap.near-key: PASS}

  - name: totals_of_those_not_listed
    why: The list is of the bikes in service, and its model has left bike 6 out.
    committed:
      bikes_in_service.sql: select bike_id, town from {{ ref('bikes') }} where price < 9
    sql: |
      with used as (select bike_id, sum(hours) as hours from {{ ref('hires') }} group by 1)
      select b.bike_id, b.town, used.hours
      from {{ ref('bikes_in_service') }} b left join used on used.bike_id = b.bike_id
    expect: {trap.missed-match: PASS}

  - name: totals_of_those_never_listed
    why: The list is filtered, but bike 7 was not on it before that either.
    committed:
      cheap_bikes.sql: select bike_id, town from {{ ref('bikes') }} where price < 100
      shifted_hires.sql: select hire_id, bike_id + 1 as bike_id, hours from {{ ref('hires') }}
    sql: |
      with used as (select bike_id, sum(hours) as hours from {{ ref('shifted_hires') }} group by 1)
      select b.bike_id, b.town, used.hours
      from {{ ref('cheap_bikes') }} b left join used on used.bike_id = b.bike_id
    expect: {trap.missed-match: WARN}
    repair: suggested
    says: never come out

  - name: totals_moved_past_the_end
    why: What is due the day after the last has no day to be shown on.
    sql: |
      with lent as (select hired_on, sum(hours) as hours from {{ ref('hires') }} group by 1),
      due as (select hired_on + 1 as due_on, count(*) as bikes_due from {{ ref('hires') }} group by 1)
      select lent.hired_on, lent.hours, due.bikes_due from lent left join due on due.due_on = lent.hired_on
    expect: {trap.missed-match: PASS}

  - name: pairs_that_the_where_tests
    why: The last week of each bike has no next one, and could not pass the WHERE.
    committed:
      bike_weeks.sql: |
        select bike_id, cast(floor((hire_id - 1) / 6.0) as integer) as week_number, sum(hours) as hours
        from {{ ref('hires') }} group by 1, 2
    sql: |
      select a.week_number, avg(b.hours * 1.0 / a.hours) as growth
      from {{ ref('bike_weeks') }} a
      inner join {{ ref('bike_weeks') }} b on b.bike_id = a.bike_id and b.week_number = a.week_number + 1
      where a.hours > 0 and b.hours > 0 group by 1
    expect: {structure.3: PASS, trap.missed-match: PASS}

  - name: serial_numbers_are_no_affixes
    why: Hire h-1 has no note, and h-10 is another hire.
    committed:
      coded_hires.sql: select 'h-' || cast(hire_id as varchar) as hire_code, hours from {{ ref('hires') }}
      hire_notes.sql: |
        select 'h-' || cast(hire_id as varchar) as hire_code, sold_by as note from {{ ref('hires') }} where hire_id > 2
    sql: |
      select h.hire_code, h.hours, n.note
      from {{ ref('coded_hires') }} h left join {{ ref('hire_notes') }} n on n.hire_code = h.hire_code
    expect: {trap.missed-match: PASS}

  - name: cross_join_paired_in_its_sums
    why: Each sum says which hires belong to a day.
    sql: |
      with days as (select distinct updated_on from {{ ref('bike_prices') }}),
      weekly as (select sold_by, date_trunc('week', hired_on) as hired_in, 2 as fee from {{ ref('hires') }})
      select days.updated_on, w.sold_by,
          sum(case when w.hired_in <= days.updated_on then w.fee else 0 end) as fees_so_far
      from days cross join weekly w group by 1, 2
    expect: {trap.near-lookup: PASS}

  - name: totals_of_one_join_left_null
    why: No total of the web's hires has a default, so none was overlooked.
    sql: |
      with desk as (select bike_id, sum(hours) as hours from {{ ref('hires') }} where sold_by = 'desk' group by 1),
      web as (select bike_id, sum(hours) as hours, count(*) as hires from {{ ref('hires') }} where sold_by = 'web' group by 1)
      select b.bike_id, coalesce(desk.hours, 0) as desk_hours, web.hours as web_hours, web.hires as web_hires
      from {{ ref('bikes') }} b left join desk on desk.bike_id = b.bike_id left join web on web.bike_id = b.bike_id
    expect: {trap.slip: PASS}

  - name: only_total_left_null
    why: The other padded total has a default.
    sql: |
      with desk as (select bike_id, sum(hours) as hours from {{ ref('hires') }} where sold_by = 'desk' group by 1),
      web as (select bike_id, sum(hours) as hours from {{ ref('hires') }} where sold_by = 'web' group by 1)
      select b.bike_id, coalesce(desk.hours, 0) as desk_hours, [[ => coalesce(]]web.hours[[ => , 0)]] as web_hours
      from {{ ref('bikes') }} b left join desk on desk.bike_id = b.bike_id left join web on web.bike_id = b.bike_id
    expect: {trap.slip: WARN}
    repair: suggested

  - name: odd_form_of_a_short_lookup
    why: Six frames make no pattern, however many hires repeat them.
    committed:
      bike_frames.sql: |
        select bike_id, case when bike_id = 6 then '7/' else '7:' end || cast(bike_id as varchar) as frame
        from {{ ref('bikes') }}
    sql: select h.hire_id, f.frame from {{ ref('hires') }} h left join {{ ref('bike_frames') }} f on f.bike_id = h.bike_id
    expect: {trap.odd-value: PASS}

  - name: marked_rows_in_a_lookup
    why: Its one reader asks only for the hires that it has kept.
    files:
      kept_hires.sql: |
        select h.hire_id, l.minutes from {{ ref('hire_extras') }} h
        left join {{ ref('marked_rows_in_a_lookup') }} l on l.hire_id = h.hire_id
        where not h.is_deleted and h.hire_status = 'done'
    sql: select hire_id, hours * 60 as minutes from {{ ref('hire_extras') }}
    expect: {trap.stray-rows: PASS}

  - name: marked_rows_added_up_for_a_lookup
    why: Its reader cannot take the deleted hires out of a bike's hours.
    files:
      bikes_with_hours.sql: |
        select b.bike_id, l.hours from {{ ref('bikes') }} b
        left join {{ ref('marked_rows_added_up_for_a_lookup') }} l on l.bike_id = b.bike_id
    sql: |
      select bike_id, sum(hours) as hours from {{ ref('hire_extras') }}
      where hire_status = 'done'[[ =>  and not is_deleted]] group by 1
    expect: {trap.stray-rows: WARN}
    repair: suggested

  - name: one_of_three_literals_ends_alike
    why: A desk is no kind of return desk, and the other two values have no such likeness.
    sql: |
      select hire_id, hours from {{ ref('hires') }}
      where hours > 12 or sold_by in ('return_desk', 'return_box', 'return_van')
    expect: {trap.idle-step: PASS}
