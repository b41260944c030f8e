with steps as (
    select
        *,
        case
            when direction = 'N' then speed - lead(speed) over along
            when route = 4 then speed - lead(speed) over along
            else speed - lag(speed) over along
        end as speed_gap
    from {{ ref('stg_ringroad_speeds') }}
    window along as (partition by sampled_at, route, direction order by km_mark)
)
select
    post_id, route, direction, km_mark, sampled_at, speed, speed_gap,
    coalesce(speed < 40 and speed_gap <= -20, false) as is_bottleneck
from steps
