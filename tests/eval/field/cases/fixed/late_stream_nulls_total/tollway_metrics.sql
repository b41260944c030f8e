select
    usage.usage_date, 'tollway' as network, usage.trips, prices.price,
    round(usage.tolls_native * prices.price, 2) as network_fees,
    round(usage.tolls_native * prices.price * 0.5, 2) as revenue,
    round(usage.tolls_native * prices.price + coalesce(tips.tip_fees, 0), 2) as economic_value
from {{ ref('stg_tollway_usage') }} as usage
left join {{ ref('stg_tollway_prices') }} as prices on usage.usage_date = prices.price_date
left join {{ ref('stg_tollway_priority_tips') }} as tips on usage.usage_date = tips.tip_date
