about: >-
  It runs on models in scope. Children that bring their own id or are added up are no finding, nor
  is a join after which one row is picked. Where a declared key repeats, `structure.3` reports that
  instead. From 100,000 rows in an input, a join is judged on the first 10,000 driving rows.
kinds:
  near-lookup:
    finds: >-
      A join finds one row for most rows and several for up to 40%, or repeats rows that nothing tells
      apart, or meets every version of a row. Or each range ends where the next starts, and the join
      takes both ends.
    repair: >-
      Add the equality, period or flag that leaves one match, end the range, or keep the latest
      version.
    example:
      name: lookup_of_every_version
      why: The version's id makes the rows differ, and they are still one order.
      sql: |
        select o.order_id, v.version_id
        from {{ ref('stg_orders') }} o
        left join {{ ref('customer_versions') }} v on v.customer_id = o.customer_id[[ =>  and v.is_current]]
      expect: {trap.near-lookup: WARN}
      repair: suggested
      defaults: repeats

  partial-key:
    finds: A join leaves out a column that both sides have, and with which it would be a lookup.
    repair: Add that equality.
    example:
      name: lookup_lacks_a_shared_column
      why: The fee depends on the day and the channel.
      sql: |
        select o.order_id, f.fee
        from {{ ref('stg_orders') }} o
        left join {{ ref('channel_fees') }} f
            on f.order_date = o.order_date[[ =>  and f.channel = o.channel]]
      expect: {trap.near-lookup: WARN, structure.3: PASS}
      says: [leaves out channel]
      repair: suggested
      defaults: repeats

  contains-join:
    finds: A join by `LIKE '%' || name || '%'` gives some rows several matches, and each row has one that is equal.
    repair: Join by equality.
    example:
      name: name_sought_within_names
      why: Team 1 also finds team 10.
      sql: |
        with grounds as (
            select 'team ' || cast(game_id - 1 as varchar) as team, fee from {{ ref('sl_games') }} where game_id < 12
        )
        select g.game_id, grounds.fee from {{ ref('sl_games') }} g
        join grounds on grounds.team [[like '%' || g.team || '%' => = g.team]]
      expect: {trap.near-lookup: WARN}
      repair: suggested
      defaults: slips

  self-comparison:
    finds: >-
      A comparison has the same expression on both sides, or `x IN (SELECT x …)` reads the outer
      row's `x`.
    repair: Compare it with the other table's column of that name.
    example:
      name: subquery_selects_the_outer_column
      why: The guests have no member_id.
      sql: |
        select member_id from {{ ref('club_members') }}
        where member_id in (select [[member_id => guest_id]] from {{ ref('club_guests') }})
      expect: {trap.near-lookup: WARN}
      says: [has no column member_id]
      defaults: identities

  one-sided-join:
    finds: A join compares no column across its two sides, and rows meet several, or none at all.
    repair: Take one operand from the other side.
    example:
      name: join_omits_its_table
      why: The second condition is a copy of the first.
      sql: |
        select m.member_id, t.zone from {{ ref('club_members') }} m
        join {{ ref('club_guests') }} g on g.guest_id = m.member_id
        join {{ ref('club_towns') }} t on [[g => t]].town = m.town
      expect: {trap.near-lookup: WARN}
      says: [does not tie]
      repair: suggested
      defaults: identities

  contradiction:
    finds: >-
      Both sides of a lookup have a column. The model shows one side's beside values that belong to
      the other's, or joins by another column where this one is the key, or takes it from the side
      that may be missing.
    repair: Take it from the other side, or join on it.
    example:
      name: town_and_region_disagree
      why: Three hires name another town than their bike's, and get its region.
      files:
        placed_hires.sql: |
          select hire_id, bike_id, case when bike_id in (1, 2, 6) or hire_id < 5 then 'Kiel' else 'Ulm' end as town
          from {{ ref('hires') }}
      sql: |
        select h.hire_id, [[h => b]].town, b.region
        from {{ ref('placed_hires') }} h join {{ ref('bikes') }} b on b.bike_id = h.bike_id
      expect: {trap.near-lookup: WARN}
      repair: suggested
      defaults: rows
