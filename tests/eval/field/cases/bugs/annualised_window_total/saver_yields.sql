select
    account_id,
    round(sum(interest), 2) as interest_30d,
    round(sum(interest) / nullif(avg(balance), 0) * 365 * 100, 2) as annual_yield_pct
from {{ ref('stg_saver_daily_interest') }}
where day >= (select max(day) from {{ ref('stg_saver_daily_interest') }}) - interval 30 day
group by account_id
