with changes as (
    select
        gauge_id, read_at, cast(read_at as date) as read_date, flow,
        abs(flow - lag(flow) over (partition by gauge_id order by read_at)) as flow_change
    from {{ ref('stg_weir_flow_readings') }}
),
windows as (
    select
        *,
        sum(flow_change) over (partition by gauge_id, read_date order by read_at rows between 3 preceding and current row) as change_over_window
    from changes
    qualify flow > 0
        and row_number() over (partition by gauge_id, read_date order by read_at) >= 4
)
select gauge_id, read_date, round(min(change_over_window), 2) as least_change
from windows
group by 1, 2
