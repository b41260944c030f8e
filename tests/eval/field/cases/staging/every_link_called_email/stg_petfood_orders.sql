select order_id, device_id, ordered_at, amount
from {{ ref('raw_petfood_orders') }}
