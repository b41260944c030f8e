# Conditions that read one side, keys that a model makes, things listed twice, and namesakes.
defaults:
  common:
    club_members.sql: |
      select * from (values (1, 'Ash', 'Ulm', 1, 23), (2, 'Birch', 'Ulm', 12, 3), (3, 'Cedar', 'Kiel', 2, 1),
        (4, 'Elm', 'Kiel', 2, 2), (5, 'Fir', 'Reno', 3, 1), (6, 'Oak', 'Reno', 3, 2), (7, 'Pine', 'Lyon', 4, 1),
        (8, 'Ash', 'Ulm', 4, 2)) as t(member_id, member_name, town, hall, seat)
    club_guests.sql: |
      select * from (values (3, 'Cedar', 'Kiel'), (4, 'Elm', 'Ulm'), (21, 'Yew', 'Reno'), (22, 'Teak', 'Ulm'))
        as t(guest_id, guest_name, town)
    club_towns.sql: |
      select * from (values ('Ulm', 1), ('Kiel', 2), ('Reno', 3), ('Lyon', 4)) as t(town, zone)
    club_visits.sql: |
      select * from (values (1, 'Ash', 'gym'), (1, 'Ash', 'gym'), (1, 'Ash', 'pool'), (2, 'Birch', 'gym'),
        (3, 'Cedar', 'gym'), (4, 'Elm', 'gym'), (5, 'Fir', 'gym'), (6, 'Oak', 'gym'), (7, 'Pine', 'pool'))
        as t(member_id, member_name, room)

cases:
  - name: join_compares_with_itself
    why: Every member meets every town.
    sql: |
      select m.member_id, t.zone from {{ ref('club_members') }} m
      left join {{ ref('club_towns') }} t on lower(m.town) = lower([[m => t]].town)
    expect: {trap.near-lookup: WARN}
    says: [compares a value with itself]

  - name: correlation_compares_with_itself
    why: Both names are the subquery's.
    sql: |
      select m.member_id from {{ ref('club_members') }} m
      where exists (select 1 from {{ ref('club_guests') }} g where g.town = [[ => m.]]town)
    expect: {trap.near-lookup: WARN}
    says: [compares a value with itself]

  - name: made_key_lacks_a_part
    why: Two members have one name and town.
    sql: |
      select md5(member_name || '-' || town[[ =>  || '-' || cast(seat as varchar)]]) as seating_key, town, seat
      from {{ ref('club_members') }}
    expect: {trap.near-key: WARN}
    says: [makes the key seating_key]

  - name: made_key_from_dbts_macro
    why: The author chose the parts, though a macro hashes them.
    sql: |
      with keyed as (
          select town, seat, {{ dbt.hash(dbt.concat(['member_name', "'-'", [[ => 'seat', "'-'", ]]'town'])) }} as row_key
          from {{ ref('club_members') }}
      )
      select * from keyed
    expect: {trap.near-key: WARN}
    says: [makes the key row_key]

  - name: made_key_refers_to_a_parent
    why: Members share a town.
    sql: |
      select md5(town || '-' || member_name) as household_key, member_id from {{ ref('club_members') }}
    expect: {trap.near-key: PASS}

  - name: listed_under_ids_of_two_systems
    why: The same number stands for different things, and the label tells which.
    sql: |
      select member_id, member_name, 'member' as origin from {{ ref('club_members') }}
      union all
      select zone, town, 'town' from {{ ref('club_towns') }}
    expect: {trap.near-key: PASS}

  - name: listed_under_colliding_ids
    why: Each table numbers its rows from 1.
    sql: |
      select member_id as party_id, member_name from {{ ref('club_members') }}
      union all
      select zone[[ =>  + 100]], town from {{ ref('club_towns') }}
    expect: {trap.near-key: WARN}
    says: [no column tells the branches apart]

  - name: listed_twice_by_distinct
    why: The room splits a member.
    sql: |
      select distinct member_id, member_name[[, room => ]] from {{ ref('club_visits') }}
    expect: {trap.near-key: WARN}
    says: [with the same member_name]

  - name: listed_again_by_a_fallback
    why: The second step is for members whom the first did not place.
    sql: |
      with placed as (
          select member_id, room, count(*) as visits from {{ ref('club_visits') }} where room = 'gym' group by 1, 2
      )
      select member_id, room, visits, 1 as step from placed
      union all
      select v.member_id, v.room, count(*), 2 from {{ ref('club_visits') }} v
      where not exists (select 1 from placed p where p.member_id = v.member_id[[ and p.room = v.room => ]])
      group by 1, 2
    expect: {trap.near-key: WARN}
    says: [leaves out rows of the first]

  - name: namesakes_are_counted
    why: It asks how many share each name.
    sql: |
      select member_name, count(member_id) as members from {{ ref('club_members') }} group by 1
    expect: {trap.near-key: PASS}
