with priced as (
    select
        cast(claims.claimed_at as date) as claim_date, claims.asset,
        claims.base_units / pow(10, quotes.decimals) * quotes.price as amount_usd
    from {{ ref('stg_loyalty_claims') }} as claims
    left join {{ ref('stg_loyalty_daily_quotes') }} as quotes
        on cast(claims.claimed_at as date) = quotes.quote_date
        and lower(claims.asset) = lower(quotes.asset)
)
select claim_date, 'main' as network, round(sum(coalesce(amount_usd, 0)), 2) as incentives_usd
from priced
group by 1
