with readings as (
    select *, lag(burned_total) over (order by stat_date) as previous_total
    from {{ ref('stg_incinerator_stats') }}
),
continued as (
    select
        stat_date, loads,
        burned_total + sum(case when burned_total < previous_total then previous_total else 0 end) over (order by stat_date) as burned_total
    from readings
),
steps as (
    select *, lag(burned_total) over (order by stat_date) as previous_total from continued
)
select
    stat_date, loads, sum(loads) over (order by stat_date) as total_loads,
    case
        when burned_total - previous_total < 0 or burned_total - previous_total > 100000 then 0
        else burned_total - previous_total
    end as burned,
    burned_total as total_burned
from steps
