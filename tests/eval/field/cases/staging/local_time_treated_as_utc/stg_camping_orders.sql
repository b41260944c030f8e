select order_id, storefront, status
from {{ ref('raw_camping_orders') }}
