select distinct
    member_id,
    member_id || coalesce(insurer, '') || coalesce(plan_name, '')
        || coalesce(cast(starts_on as varchar), '') || coalesce(cast(ends_on as varchar), '') as cover_key,
    insurer, plan_name, starts_on, ends_on
from {{ ref('stg_gym_cover_periods') }}
