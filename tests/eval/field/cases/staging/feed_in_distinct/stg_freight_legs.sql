select leg_id, feed, from_port, to_port
from {{ ref('raw_freight_legs') }}
