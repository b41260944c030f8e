with changes as (
    select moved_on, to_site as site, sum(pallets) as change
    from {{ ref('stg_pallet_moves') }}
    where to_site like 'yard%'
    group by 1, 2
    union all
    select moved_on, from_site as site, sum(pallets) as change
    from {{ ref('stg_pallet_moves') }}
    where from_site like 'yard%'
    group by 1, 2
),
daily as (
    select moved_on, site, sum(change) as change from changes group by 1, 2
)
select moved_on, site, sum(change) over (partition by site order by moved_on) as balance
from daily
