with camper_days as (
    select bookings.camper_id, bookings.group_name, days.open_date
    from {{ ref('stg_camp_bookings') }} as bookings
    inner join {{ ref('stg_camp_open_days') }} as days
        on days.open_date between bookings.first_day and bookings.last_day
)
select
    camper_days.camper_id, camper_days.group_name, camper_days.open_date,
    case
        when marks.camper_id is null then 'M'
        when marks.roll_code = 'U' then 'A'
        else marks.roll_code
    end as roll_code,
    case when marks.roll_code in ('U', 'EX', 'M') then 0 else 1 end as days_present
from camper_days
left join {{ ref('stg_camp_roll_marks') }} as marks
    on camper_days.camper_id = marks.camper_id and camper_days.open_date = marks.mark_date
