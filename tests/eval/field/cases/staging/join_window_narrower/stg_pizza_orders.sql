select order_id, ordered_at, total
from {{ ref('raw_pizza_orders') }}
