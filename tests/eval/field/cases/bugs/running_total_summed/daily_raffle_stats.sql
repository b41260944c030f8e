select
    cast(drawn_at as date) as draw_date,
    count(*) as draws,
    sum(tickets) as tickets,
    sum(takings) as takings,
    sum(prize_fund) as prize_fund
from {{ ref('stg_raffle_draws') }}
group by 1
