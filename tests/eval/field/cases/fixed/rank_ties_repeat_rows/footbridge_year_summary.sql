with daily as (
    select bridge_id, cast(counted_at as date) as count_date, sum(crossings) as crossings
    from {{ ref('stg_footbridge_hourly_counts') }}
    group by 1, 2
),
yearly as (
    select bridge_id, year(count_date) as count_year, round(avg(crossings), 1) as mean_daily_crossings
    from daily
    group by 1, 2
),
ranked as (
    select
        bridge_id, year(counted_at) as count_year, crossings,
        row_number() over (partition by bridge_id, year(counted_at) order by crossings desc) as hour_rank
    from {{ ref('stg_footbridge_hourly_counts') }}
)
select
    yearly.bridge_id, yearly.count_year, yearly.mean_daily_crossings,
    third.crossings as third_busiest_hour, tenth.crossings as tenth_busiest_hour
from yearly
left join ranked as third
    on yearly.bridge_id = third.bridge_id and yearly.count_year = third.count_year and third.hour_rank = 3
left join ranked as tenth
    on yearly.bridge_id = tenth.bridge_id and yearly.count_year = tenth.count_year and tenth.hour_rank = 10
