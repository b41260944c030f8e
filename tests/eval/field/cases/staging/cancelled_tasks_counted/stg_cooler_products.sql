select product_id, product_type
from {{ ref('raw_cooler_products') }}
