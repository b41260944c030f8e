with totals as (
    select
        site_id,
        coalesce(sum(poles) filter (where direction = 'out'), 0) as poles_out,
        coalesce(sum(poles) filter (where direction = 'back'), 0) as poles_back
    from {{ ref('stg_scaffold_moves') }}
    group by site_id
)
select site_id, poles_out, poles_back,
    case when poles_out > poles_back then true else false end as is_active
from totals
