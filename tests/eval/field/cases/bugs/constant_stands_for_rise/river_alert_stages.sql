with recent as (
    select
        gauge_id, read_on, level_m,
        min(level_m) over (partition by gauge_id order by read_on range between interval 2 day preceding and interval 1 day preceding) as recent_low
    from {{ ref('raw_river_gauges') }}
)
select
    gauge_id, read_on, level_m, recent_low,
    case
        when level_m >= recent_low * 3 then 3
        when level_m >= 5 and recent_low <= 4.5 then 3
        when level_m >= recent_low * 2 then 2
        when level_m >= recent_low + 0.5 then 1
        else 0
    end as alert_stage
from recent
