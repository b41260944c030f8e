with first_step as (
    select van_id, garage, 1 as step, sum(cost) as cost
    from {{ ref('stg_garage_jobs') }}
    where job_kind = 'service'
    group by 1, 2
),
last_step as (
    select jobs.van_id, jobs.garage, 2 as step, sum(jobs.cost) as cost
    from {{ ref('stg_garage_jobs') }} as jobs
    left join first_step as pair on jobs.van_id = pair.van_id and jobs.garage = pair.garage
    where pair.garage is null
        and jobs.van_id not in (select van_id from first_step)
    group by 1, 2
)
select * from first_step
union all
select * from last_step
