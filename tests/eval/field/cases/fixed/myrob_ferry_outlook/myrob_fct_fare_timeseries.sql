{{ config(materialized='incremental', unique_key='day') }}

with as_of as (
    select cast(max(paid_at) as date) as today from {{ ref('myrob_fares') }}
),

daily as (
    select cast(paid_at as date) as day, sum(net_fare) as takings
    from {{ ref('myrob_fares') }}
    where paid_at < (select today from as_of)
    {% if is_incremental() %}
      and paid_at >= (select max(day) - 3 from {{ this }} where day < (select today from as_of))
    {% endif %}
    group by 1
),

calendar as (
    select cast(unnest(generate_series(
        cast((select min(day) from daily) as timestamp),
        cast((select today + 14 from as_of) as timestamp),
        interval 1 day
    )) as date) as day
),

padded as (
    select day, takings
    from calendar
    left join daily using (day)
),

projected as (
    select
        day,
        takings,
        coalesce(takings, last_value(takings ignore nulls) over (order by day)) as takings_outlook
    from padded
)

select
    day,
    if(day < (select today from as_of) and takings is null, 0, takings) as takings,
    takings_outlook
from projected
