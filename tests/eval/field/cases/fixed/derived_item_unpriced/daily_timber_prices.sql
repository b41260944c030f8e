with offered as (
    select quoted_on, product, price, 1 as preference from {{ ref('stg_timber_quotes') }}
    union all
    select quoted_on, product, price, 3 from {{ ref('stg_timber_broker_quotes') }}
    union all
    select packs.quoted_on, packs.pack, round(quotes.price * packs.cubic_m, 2), 2
    from {{ ref('stg_timber_pack_sizes') }} as packs
    inner join {{ ref('stg_timber_quotes') }} as quotes
        on packs.quoted_on = quotes.quoted_on and packs.base_product = quotes.product
)
select quoted_on, product, arg_min(price, preference) as price
from offered
group by 1, 2
