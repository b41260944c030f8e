with gift_days as (
    select donor_id, gift_date, sum(amount) as amount from {{ ref('stg_shelter_gifts') }} group by 1, 2
),
periods as (
    select
        *,
        sum(amount) over (partition by donor_id order by gift_date) as given_so_far,
        lead(gift_date) over (partition by donor_id order by gift_date) as next_gift_date
    from gift_days
)
select calendar.calendar_date, periods.donor_id, periods.gift_date as last_gift_date, periods.given_so_far
from {{ ref('stg_shelter_calendar') }} as calendar
inner join periods
    on calendar.calendar_date >= periods.gift_date
    and (calendar.calendar_date < periods.next_gift_date or periods.next_gift_date is null)
