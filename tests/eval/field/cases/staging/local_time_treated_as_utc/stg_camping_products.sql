select product_id, unit_cost
from {{ ref('raw_camping_products') }}
