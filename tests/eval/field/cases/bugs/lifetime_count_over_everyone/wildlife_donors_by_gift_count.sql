with daily as (
    select gift_date, channel, count(distinct donor_id) as donors, count(*) as gifts, sum(amount) as amount
    from {{ ref('stg_wildlife_gifts') }}
    where is_recurring
    group by 1, 2
),
banded as (
    select
        *,
        case
            when sum(gifts) over so_far < 4 then '1-3'
            when sum(gifts) over so_far < 9 then '4-8'
            else '9+'
        end as lifetime_gifts_band
    from daily
    window so_far as (order by gift_date)
)
select gift_date, channel, lifetime_gifts_band, donors, amount
from banded
