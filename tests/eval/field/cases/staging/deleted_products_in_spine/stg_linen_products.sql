select product_id, sku, product_name, brand, is_deleted
from {{ ref('raw_linen_products') }}
