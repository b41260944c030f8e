select draw_no, drawn_at, tickets, takings, prize_fund
from {{ ref('raw_raffle_draws') }}
