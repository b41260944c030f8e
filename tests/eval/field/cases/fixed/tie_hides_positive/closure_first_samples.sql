with ranked as (
    select
        closures.closure_id, closures.pool_id, closures.closed_at, samples.taken_at, samples.is_contaminated,
        row_number() over (
            partition by closures.closure_id
            order by samples.taken_at, samples.is_contaminated desc, samples.sample_id
        ) as position
    from {{ ref('raw_pool_closures') }} as closures
    left join {{ ref('raw_pool_samples') }} as samples
        on closures.pool_id = samples.pool_id
        and samples.taken_at between closures.closed_at - interval 72 hour and closures.closed_at
)
select closure_id, pool_id, closed_at, taken_at, is_contaminated
from ranked
where position = 1
