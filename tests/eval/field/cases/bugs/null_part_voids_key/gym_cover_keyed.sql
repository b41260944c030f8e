select distinct
    member_id,
    member_id || insurer || plan_name || starts_on || ends_on as cover_key,
    insurer, plan_name, starts_on, ends_on
from {{ ref('stg_gym_cover_periods') }}
