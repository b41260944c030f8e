select days.day, levels.silo_id, levels.tonnes
from {{ ref('stg_silo_days') }} as days
inner join {{ ref('stg_silo_level_history') }} as levels
    on cast(days.day as timestamp) >= date_trunc('day', levels.valid_from)
    and (days.day + interval 1 day <= date_trunc('day', levels.valid_to) or levels.valid_to is null)
