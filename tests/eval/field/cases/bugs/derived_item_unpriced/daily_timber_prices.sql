with offered as (
    select quoted_on, product, price, 1 as preference from {{ ref('stg_timber_quotes') }}
    union all
    select quoted_on, product, price, 3 from {{ ref('stg_timber_broker_quotes') }}
)
select quoted_on, product, arg_min(price, preference) as price
from offered
group by 1, 2
