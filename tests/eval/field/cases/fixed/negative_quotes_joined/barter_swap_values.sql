with swaps as (
    select *, date_trunc('hour', swapped_at) as swap_hour from {{ ref('stg_barter_swaps') }}
),
priced as (
    select
        swaps.swap_id, swaps.swapped_at, swaps.token_in, swaps.token_out,
        swaps.units_in * price_in.price as value_in,
        swaps.units_out * price_out.price as value_out
    from swaps
    left join {{ ref('stg_barter_hourly_prices') }} as price_in
        on swaps.token_in = price_in.token and swaps.swap_hour = price_in.price_hour and price_in.price > 0
    left join {{ ref('stg_barter_hourly_prices') }} as price_out
        on swaps.token_out = price_out.token and swaps.swap_hour = price_out.price_hour and price_out.price > 0
)
select
    swap_id, swapped_at, token_in, token_out,
    round(least(value_in, value_out), 2) as trading_volume,
    round(least(value_in, value_out) * 0.003, 4) as trading_fees
from priced
