with callouts as (
    select
        *,
        job_status = 'Closed' and request_status = 'Closed'
            and done_on between date '2025-04-28' - 15 and date '2025-04-28' as is_recent,
        job_status in ('Scheduled', 'In progress') and request_status = 'Accepted' as is_current
    from {{ ref('stg_boiler_callouts') }}
),
recent as (
    select boiler_id, count(*) as jobs, max(done_on) as last_done_on from callouts where is_recent group by 1
),
upcoming as (
    select boiler_id, count(*) as jobs, min(planned_on) as next_planned_on from callouts where is_current group by 1
)
select
    boilers.boiler_id, boilers.site_name,
    coalesce(recent.jobs, 0) as jobs_last_15_days, recent.last_done_on,
    coalesce(upcoming.jobs, 0) as open_jobs, upcoming.next_planned_on
from {{ ref('stg_boiler_units') }} as boilers
left join recent on boilers.boiler_id = recent.boiler_id
left join upcoming on boilers.boiler_id = upcoming.boiler_id
