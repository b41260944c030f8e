select
    row_number() over () as product_key,
    sku,
    product_name,
    category,
    price
from {{ ref('stg_products') }}
