with runs as (
    select * from {{ ref('stg_evening_runs') }} where is_current
)
select
    signups.campus, signups.signup_id, signups.learner_id, runs.course_id, runs.run_id, runs.starts_on, runs.ends_on,
    date '2025-03-01' between runs.starts_on and runs.ends_on as run_is_current
from {{ ref('stg_evening_signups') }} as signups
inner join runs on signups.run_id = runs.run_id
