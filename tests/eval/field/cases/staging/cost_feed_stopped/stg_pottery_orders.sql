select order_id, ordered_on, shipping_charged
from {{ ref('raw_pottery_orders') }}
