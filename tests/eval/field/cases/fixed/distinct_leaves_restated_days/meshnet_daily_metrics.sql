with exports as (
    select metric_date, mode(uploads) as uploads, mode(active_users) as active_users, mode(fees_base_units) as fees_base_units
    from {{ ref('stg_meshnet_exports') }}
    group by metric_date
)
select distinct
    exports.metric_date, exports.uploads, exports.active_users,
    round(coalesce(exports.fees_base_units, 0) / 1e9 * coalesce(prices.price, 0), 4) as fees,
    coalesce(prices.price, 0) as price
from exports
left join {{ ref('stg_meshnet_prices') }} as prices on exports.metric_date = prices.price_date
