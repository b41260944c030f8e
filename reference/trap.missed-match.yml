about: >-
  It looks at the inner and left joins of models in scope, where every input has fewer than 100,000
  rows.
kinds:
  other-key:
    finds: >-
      A join would find more rows, were the key made on this side as on the other, or taken from the
      column of the other key's name.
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
    finds: Most of the rows that miss have a key that the other side has with a prefix or a suffix.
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
    finds: Up to 40% of one side's sums or counts match no row of the other, and never come out.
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
