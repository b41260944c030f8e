select finishes.finish_id, runners.runner_id, finishes.race, finishes.minutes
from {{ ref('stg_race_finishes') }} as finishes
left join {{ ref('stg_runners') }} as runners
    on finishes.email = runners.email
