with calendar as (
    select
        calendar_date, year(calendar_date) as calendar_year,
        week(calendar_date) as week_no, dayname(calendar_date) as weekday_name
    from {{ ref('stg_trading_days') }}
)
select
    this_year.calendar_date, this_year.weekday_name, this_year.week_no,
    this_year.calendar_date - 7 as last_week,
    last_year.calendar_date as same_day_last_year
from calendar as this_year
inner join calendar as last_year
    on this_year.calendar_year = last_year.calendar_year + 1
    and this_year.week_no = last_year.week_no
    and this_year.weekday_name = last_year.weekday_name
