select order_id, refund_reason
from {{ ref('raw_stall_orders') }}
