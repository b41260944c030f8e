with daily as (
    select gift_date, channel, donor_id, count(*) as gifts, sum(amount) as amount
    from {{ ref('stg_wildlife_gifts') }}
    where is_recurring
    group by 1, 2, 3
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
    window so_far as (partition by donor_id order by gift_date)
)
select gift_date, channel, lifetime_gifts_band, count(distinct donor_id) as donors, sum(amount) as amount
from banded
group by 1, 2, 3
