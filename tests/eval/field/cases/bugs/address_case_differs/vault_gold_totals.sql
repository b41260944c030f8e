with totals as (
    select holdings.held_on, round(sum(holdings.units), 2) as units, round(sum(holdings.units * prices.price), 2) as amount
    from {{ ref('stg_vault_holdings') }} as holdings
    left join {{ ref('stg_vault_prices') }} as prices
        on prices.asset_ref = holdings.asset_ref
        and prices.price_date = holdings.held_on
    where prices.symbol ilike '%GLD%'
    group by 1
)
select
    *,
    round(coalesce(units - lag(units) over (order by held_on), 0), 2) as units_change,
    round(coalesce(amount - lag(amount) over (order by held_on), 0), 2) as amount_change
from totals
