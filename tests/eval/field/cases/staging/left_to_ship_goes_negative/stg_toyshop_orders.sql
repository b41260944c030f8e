select order_id, placed_at, site
from {{ ref('raw_toyshop_orders') }}
