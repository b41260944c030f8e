select
    cast(drawn_at as date) as draw_date,
    count(*) as draws,
    sum(tickets) as tickets,
    sum(takings) as takings,
    max_by(prize_fund, draw_no) as prize_fund
from {{ ref('stg_raffle_draws') }}
group by 1
