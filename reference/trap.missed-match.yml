about: >-
  It looks at the inner, left and full joins of models in scope, where every input has fewer than
  100,000 rows. A join that most rows fail is taken for a filter.
kinds:
  other-key:
    finds: >-
      A join would find more rows, were the key made on this side as on the other, or taken from the
      column of the other key's name. Or it compares two tables' own ids, though one refers to the other.
    repair: Make the key alike, or join on that column.
    example:
      name: match_cleaned_on_one_side
      why: The lookup's model cleans the key, and the returns still have their suffix.
      sql: |
        select p.parcel_id, d.parcels from {{ ref('parcels') }} p
        left join {{ ref('docket_sizes') }} d on [[p.docket => replace(p.docket, '-R', '')]] = d.docket
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: misses

  unmatched-default:
    finds: The only rows that miss have a COALESCE default as their key.
    repair: After a left join, give the labels the same default.
    example:
      name: match_of_a_default
      why: The parcels with no depot get a label, and then no town.
      sql: |
        with labelled as (select parcel_id, coalesce(depot, 'unknown') as depot from {{ ref('parcels') }})
        select l.parcel_id, l.depot, [[d.town => coalesce(d.town, 'unknown') as town]]
        from labelled l left join {{ ref('depots') }} d on d.depot = l.depot
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: misses

  affixed-keys:
    finds: >-
      Most of the rows that miss have a key that the other side has with a prefix or a suffix. More
      digits after the same letters are neither.
    repair: Add the prefix, if all have the same.
    example:
      name: key_lacks_its_prefix
      why: The scanner reads a tag without its first letters.
      files:
        scans.sql: select hire_id, cast(bike_id * 100 as varchar) as tag from {{ ref('hires') }}
      sql: |
        select s.hire_id, coalesce(b.town, 'none') as town
        from {{ ref('scans') }} s left join {{ ref('bikes') }} b on b.tag = [[ => 'b-' || ]]s.tag
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: rows

  no-match:
    finds: None of 20 or more rows has a match, though the other side has rows too.
    repair: Join on a column that matches far more.
    example:
      name: join_finds_nothing
      why: The two tables have other kinds of tag, and COALESCE hides that none is found.
      files:
        tagged_hires.sql: select hire_id, bike_id as frame, 'x' || cast(bike_id as varchar) as tag from {{ ref('hires') }}
      sql: |
        select h.hire_id, coalesce(b.town, 'none') as town
        from {{ ref('tagged_hires') }} h left join {{ ref('bikes') }} b on [[b.tag = h.tag => b.bike_id = h.frame]]
      expect: {trap.missed-match: WARN}
      defaults: rows

  missing-factor:
    finds: A price or a rate is missing for up to 40% of the rows that are multiplied by it.
    example:
      name: price_list_has_a_gap
      why: Bike 1 is not on the list.
      sql: |
        with priced as (select * from {{ ref('bikes') }}[[ where bike_id > 1 => ]])
        select h.hire_id, h.hours * p.price as charge
        from {{ ref('hires') }} h left join priced p on p.bike_id = h.bike_id
      expect: {trap.missed-match: WARN}
      defaults: rows

  lost-rows:
    finds: An inner join looks up a value, and drops a few rows that have none.
    repair: Use a LEFT JOIN.
    example:
      name: lookup_drops_unknown_keys
      why: Two hires are of a bike that is not listed.
      files:
        stray_hires.sql: select hire_id, case when hire_id > 2 then bike_id else 9 end as bike_id from {{ ref('hires') }}
      sql: |
        select h.hire_id, b.town
        from {{ ref('stray_hires') }} h [[inner => left]] join {{ ref('bikes') }} b on b.bike_id = h.bike_id
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: rows

  stranded-totals:
    finds: >-
      Up to 40% of one side's sums or counts match no row of the other, and never come out. It is no
      finding if the other side's filters left them all out, here or in a model above, or if a key
      such as `month + 1` moved them past its end.
    repair: Use an outer join, with 0 for what it pads.
    example:
      name: totals_only_on_the_right
      why: Bike 5 was not hired late in the month, so its early hours are lost.
      sql: |
        with late as (select bike_id, sum(hours) as late_hours from {{ ref('hires') }} where hire_id >= 20 group by 1),
        early as (select bike_id, sum(hours) as early_hours from {{ ref('hires') }} where hire_id < 20 group by 1)
        select
            [[late.bike_id => coalesce(late.bike_id, early.bike_id) as bike_id]],
            [[late.late_hours => coalesce(late.late_hours, 0) as late_hours]],
            early.early_hours
        from late [[left => full]] join early on early.bike_id = late.bike_id
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: rows

  backward-range:
    finds: A join goes by a range that the model works out, and some end before they start.
    repair: Turn LAG into LEAD.
    example:
      name: period_ends_at_the_last_start
      why: A price holds until the next one.
      sql: |
        with periods as (
            select *, [[lag => lead]](updated_on) over (partition by bike_id order by updated_on) as ends_on
            from {{ ref('bike_prices') }}
        )
        select h.hire_id, p.price from {{ ref('hires') }} h
        left join periods p on p.bike_id = h.bike_id
            and h.hired_on >= p.updated_on and (h.hired_on < p.ends_on or p.ends_on is null)
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: rows

  unmapped:
    finds: A list of up to 100 codes and their labels lacks the code of up to 40% of the rows.
    example:
      name: code_is_not_listed
      why: The list has no name for the web.
      files:
        outlets.sql: select min(sold_by) as sold_by, 'Counter' as outlet from {{ ref('hires') }}
      sql: |
        select h.hire_id, [[o.outlet => coalesce(o.outlet, 'Other') as outlet]]
        from {{ ref('hires') }} h left join {{ ref('outlets') }} o on o.sold_by = h.sold_by
      expect: {trap.missed-match: WARN}
      defaults: rows

  missing-version:
    finds: A left join to a history misses rows of a thing that it has, as no period covers them.
    example:
      name: history_starts_too_late
      why: The first hires are older than the first price.
      files:
        price_history.sql: |
          select bike_id, price, date '2025-03-05' as valid_from, date '2025-04-01' as valid_to from {{ ref('bikes') }}
      sql: |
        select h.hire_id, p.price from {{ ref('hires') }} h
        left join {{ ref('price_history') }} p on p.bike_id = h.bike_id
            [[and h.hired_on >= p.valid_from => ]] and h.hired_on < p.valid_to
      expect: {trap.missed-match: WARN}
      defaults: rows

  padded-key:
    finds: >-
      A key is shown, or joined on again, from the side of an outer join that may be missing, and is
      NULL in rows that have one on the other side.
    repair: Take it from the side that is kept, or from both by COALESCE.
    example:
      name: third_table_joins_the_second
      why: Bike 5 has no late hires, and so loses its early ones.
      sql: |
        with late as (select bike_id, count(*) as hires from {{ ref('hires') }} where hire_id >= 20 group by 1),
        early as (select bike_id, count(*) as hires from {{ ref('hires') }} where hire_id < 20 group by 1)
        select b.bike_id, late.hires as late_hires, early.hires as early_hires
        from {{ ref('bikes') }} b
        left join late on late.bike_id = b.bike_id
        left join early on early.bike_id = [[late => b]].bike_id
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: rows

  branch-gap:
    finds: Two branches of a UNION split rows by `<` and `>`, and up to a tenth lie between.
    repair: Let the later one take the bound.
    example:
      name: day_of_the_change_is_lost
      why: Neither branch has 10 March.
      sql: |
        select hire_id from {{ ref('hires') }} where hired_on < date '2025-03-10'
        union all
        select hire_id from {{ ref('hires') }} where hired_on [[> => >=]] date '2025-03-10'
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: rows

  range-gap:
    finds: A join by a range leaves out a bound that no neighbouring range has either, and rows lie on it.
    repair: Take the bound too.
    example:
      name: last_day_of_a_range_is_in_none
      why: Each tariff ends the day before the next starts.
      sql: |
        select c.call_id, t.cents from {{ ref('calls') }} c
        left join {{ ref('tariffs') }} t on c.called_on >= t.first_day and c.called_on [[< => <=]] t.last_day
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: picks
