select
    row_number() over (order by sku) as product_key,
    sku,
    product_name,
    category,
    price
from {{ ref('stg_products') }}
