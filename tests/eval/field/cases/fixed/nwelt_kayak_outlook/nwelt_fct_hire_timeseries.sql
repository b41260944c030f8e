{{ config(materialized='incremental', unique_key='day') }}

with as_of as (
    select cast(max(paid_at) as date) as today from {{ ref('nwelt_hires') }}
),

daily as (
    select cast(paid_at as date) as day, sum(net_charge) as takings
    from {{ ref('nwelt_hires') }}
    where paid_at < (select today from as_of)
    {% if is_incremental() %}
      and paid_at >= (select max(day) - 3 from {{ this }} where takings is not null)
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
    takings,
    takings_outlook
from projected
