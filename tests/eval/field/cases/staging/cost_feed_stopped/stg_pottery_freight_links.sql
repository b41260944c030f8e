select order_id, freight_amount
from {{ ref('raw_pottery_freight_links') }}
