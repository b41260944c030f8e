with trials as (
    select
        trial_id, lot_code, tested_on,
        case when result > 1 then result / 100.0 else result end as germination_ratio
    from {{ ref('stg_seed_trials') }}
)
select
    *,
    germination_ratio < 0.75 as is_poor,
    germination_ratio between 0.1 and 1.0 as is_valid
from trials
