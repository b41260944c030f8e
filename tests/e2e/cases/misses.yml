# trap.missed-match.
defaults:
  common:
    parcels.sql: |
      select * from (values (1, 'A1', 'north'), (2, 'A1-R', 'north'), (3, 'B2', null), (4, 'B2', 'south'),
        (5, 'C3', 'south'), (6, 'C3-R', null)) as t(parcel_id, docket, depot)
    docket_sizes.sql: |
      select replace(docket, '-R', '') as docket, count(*) as parcels from {{ ref('parcels') }} group by 1
    depots.sql: select * from (values ('north', 'Kiel'), ('south', 'Ulm')) as t(depot, town)

cases:
  - name: match_by_the_wrong_column
    why: Two parcel ids happen to be customer ids too.
    files:
      sent_parcels.sql: select parcel_id + 5 as parcel_id, parcel_id as customer_id from {{ ref('parcels') }}
    sql: |
      select p.parcel_id, c.name from {{ ref('sent_parcels') }} p
      left join {{ ref('stg_customers') }} c on p.[[parcel_id => customer_id]] = c.customer_id
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: match_to_the_one_before
    why: The first parcel has none before it, and would match were its key shifted too.
    sql: |
      with earlier as (select abs(parcel_id + 1) as parcel_id, docket from {{ ref('parcels') }})
      select p.parcel_id, e.docket as docket_before
      from {{ ref('parcels') }} p left join earlier e on e.parcel_id = p.parcel_id
    expect: {trap.missed-match: PASS}
