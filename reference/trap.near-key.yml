about: >-
  It runs on models in scope that declare no key which repeats. Inherited repeats are no finding.
  From 100,000 rows in an input, pivots, split groups, namesakes, separators and ids listed twice
  are not checked.
kinds:
  near-key:
    finds: >-
      The first column is unique but for a twentieth of its values (up to three in a small table) or
      but for identical rows. Or the id that a description's "one row per X" names repeats, or a
      `unique_key` does within one load, or a hidden key splits a few groups. Or up to a quarter of
      an id's values repeat, though the model is named for it, deduplicates, or has it as its input's
      key.
    repair: As for `grain`.
    example:
      name: key_split_by_a_hidden_group
      why: Order 106 was paid in two ways, which the model does not show.
      sql: |
        select order_id, sum(amount) as paid from {{ ref('stg_payments') }} group by order_id[[, method => ]]
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: repeats

  ungrouped-pivot:
    finds: A CASE pivot has no GROUP BY, and its rows would merge with no value lost.
    repair: Aggregate each CASE, and group.
    example:
      name: pivot_not_grouped
      why: Order 106 keeps a row for its card and one for its voucher.
      sql: |
        select
            order_id,
            [[ => max(]]case when method = 'card' then amount end[[ => )]] as by_card,
            [[ => max(]]case method when 'voucher' then amount end[[ => )]] as by_voucher
        from {{ ref('stg_payments') }}
        where order_id > 101
        [[ => group by 1]]
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: repeats

  list-order:
    finds: A dedupe keeps rows that differ only in the order of a list.
    repair: Sort the items in the partition.
    example:
      name: dedupe_of_unsorted_lists
      why: One ping came twice, with its tags in another order.
      committed:
        tagged_pings.sql: select * from (values (1, '[a,b]'), (1, '[b,a]'), (1, '[c]'), (2, '[a]')) as t(device, tags)
      sql: |
        with ranked as (
            select device, tags, row_number() over (partition by device, tags order by tags) as place
            from {{ ref('tagged_pings') }}[[ =>  where tags <> '[b,a]' ]]
        )
        select device, tags from ranked where place = 1
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: repeats

  dedupe-key:
    finds: >-
      A dedupe removes nothing, because it partitions by a surrogate key that is made of more than the
      id. Or its partition, or a hash in it, also has attributes, and up to a third of the ids stay
      twice; up to half, of a table's own `id`. Or it partitions by a parent's id or by the contents,
      though it is the rows' own id that comes twice.
    repair: Partition by the id.
    example:
      name: dedupe_by_a_surrogate
      why: The key includes the date, so both versions of invoice 5 stay.
      sql: |
        with keyed as (
            select *, md5(cast(invoice_id as varchar) || '-' || cast(invoice_date as varchar)) as invoice_key
            from {{ ref('fct_invoices') }}
        ),
        ranked as (
            select *, row_number() over (partition by [[invoice_key => invoice_id]] order by invoice_date desc) as nth from keyed
        )
        select invoice_key, invoice_id, amount from ranked where nth = 1
      expect: {trap.near-key: WARN}

  made-key:
    finds: A key that the model hashes or concatenates repeats, or its parts run together.
    repair: Part them with a hyphen, or add the column that tells the rows apart.
    example:
      name: made_key_lacks_a_separator
      why: Hall 1, seat 23 is not hall 12, seat 3.
      sql: |
        select member_id, concat(hall, [[ => '-', ]]seat) as place_id from {{ ref('club_members') }}
      expect: {trap.near-key: WARN}
      repair: suggested
      says: [nothing between them]
      defaults: identities

  listed-twice:
    finds: >-
      A UNION or DISTINCT lists some ids twice, or ids of different branches collide and no column
      tells the branches apart.
    repair: Leave the first branch's ids out of the second.
    example:
      name: listed_in_both_branches
      why: Two guests are members.
      sql: |
        select 'member' as origin, member_id, member_name, town from {{ ref('club_members') }}
        union all
        select 'guest', guest_id, guest_name, town from {{ ref('club_guests') }}
        [[ => where guest_id not in (select member_id from {{ ref('club_members') }})]]
      expect: {trap.near-key: WARN}
      says: [with the same member_name]
      defaults: identities

  namesakes:
    finds: >-
      Grouping or deduplicating by a name merges different ids, in up to a third of the groups.
    repair: Go by the id.
    example:
      name: namesakes_are_grouped
      why: Two members are called Ash.
      sql: |
        select member_name, sum(seat) as seats from {{ ref('club_members') }} group by [[ => member_id, ]]member_name
      expect: {trap.near-key: WARN}
      repair: suggested
      says: [differ in member_id]
      defaults: identities

  wrong-end:
    finds: >-
      A dedupe keeps the earliest row by a time of change, or the other end of its order than its name
      says. Or it keeps a row whose order key is NULL, one that has ended over one that is open, or
      one that another time shows to be outdated, as for a back-dated entry.
    repair: Turn the order round, place its NULLs, or order by the time of change.
    example:
      name: dedupe_loses_the_changes
      why: The later prices are lost.
      sql: |
        with ranked as (
            select *, row_number() over (partition by bike_id order by updated_on[[ =>  desc]]) as nth
            from {{ ref('bike_prices') }}
        )
        select bike_id, price from ranked where nth = 1
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: rows

  branch-overlap:
    finds: >-
      Two branches of a UNION ALL, with no label or one that names a source, share up to a third of
      their rows, figures aside.
    example:
      name: feeds_overlap_at_the_change
      why: Both systems recorded three days.
      sql: |
        select 'old' as source, hired_on, hours from {{ ref('hires') }} where hire_id <= [[15 => 12]]
        union all
        select 'new', hired_on, hours from {{ ref('hires') }} where hire_id > 12
      expect: {trap.near-key: WARN}
      defaults: rows

  period-overlap:
    finds: Three in five of a thing's periods start where the last one ends, and some start before.
    example:
      name: period_is_left_open
      why: The first price of bike 1 was never closed.
      sql: |
        select bike_id, updated_on as valid_from,
            [[case when bike_id > 1 or price > 4 then  => ]]lead(updated_on) over (partition by bike_id order by updated_on)[[ end => ]] as valid_to
        from {{ ref('bike_prices') }}
      expect: {trap.near-key: WARN}
      defaults: rows

  shared-first:
    finds: >-
      RANK, or a join to a group's MAX or MIN, keeps one row in most groups and several in up to a
      third.
    repair: Use ROW_NUMBER, and break the ties.
    example:
      name: rank_keeps_a_tie
      why: Two hires of bike 2 are the shortest.
      files:
        rounded_hires.sql: select hire_id, bike_id, case when hire_id = 7 then 11 else hours end as hours from {{ ref('hires') }}
      sql: |
        with ranked as (
            select *, [[rank => row_number]]() over (partition by bike_id order by hours[[ => , hire_id]]) as nth
            from {{ ref('rounded_hires') }}
        )
        select hire_id, bike_id from ranked where nth = 1
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: rows

  idle-dedupe:
    finds: A dedupe removes nothing, because it partitions by the time that it orders by.
    repair: Take the time out of the partition.
    example:
      name: dedupe_by_its_own_time
      why: Every price is the latest of its day.
      sql: |
        with ranked as (
            select *, row_number() over (partition by bike_id[[, updated_on => ]] order by updated_on desc) as nth
            from {{ ref('bike_prices') }}
        )
        select bike_id, price from ranked where nth = 1
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: rows

  resent-rows:
    finds: >-
      Up to a third of an input's rows are copies but for their load time, and the model adds them up
      or passes them on. They must have an id or an instant of their own. Or they are later versions
      of an id, and the model does not read the time of change. Or each load has all the rows again.
    repair: Keep one row of each, the latest of versions, or the latest load.
    example:
      name: copies_are_added_up
      why: Four hires were sent twice.
      committed:
        sent_hires.sql: select * from {{ ref('hires') }} union all select * from {{ ref('hires') }} where hire_id < 5
      sql: |
        select bike_id, sum(hours) as hours
        from [[ => (select distinct * from ]]{{ ref('sent_hires') }}[[ => ) as sent]] group by 1
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: rows

  filter-before-pick:
    finds: >-
      A filter comes before a dedupe by the time of change, so that up to half of the ids keep an old
      version where the latest fails it.
    repair: Filter after the dedupe.
    example:
      name: deleted_rows_come_back
      why: Two tickets were deleted, and their earlier versions stay.
      sql: |
        with ranked as (
            select *, row_number() over (partition by ticket_id order by updated_on desc) as nth
            from {{ ref('ticket_versions') }} [[where not is_gone => ]]
        )
        select ticket_id, agent from ranked where nth = 1[[ =>  and not is_gone]]
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: picks

  null-partition:
    finds: A dedupe's only partition key is NULL in several rows, of which it keeps one.
    repair: Keep them all, or none.
    example:
      name: rows_with_no_key_are_merged
      why: Four callers gave no number, and are not one caller.
      sql: |
        with ranked as (
            select *, row_number() over (partition by line order by call_id) as nth from {{ ref('calls') }}
        )
        select line, call_id from ranked where [[ => (]]nth = 1[[ =>  or line is null)]]
      expect: {trap.near-key: WARN}
      repair: suggested
      defaults: picks
