select dispatch_id, order_id, dispatched_at, courier
from {{ ref('raw_pizza_dispatches') }}
