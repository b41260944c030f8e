select unit_id, used_on, product_type, quantity
from {{ ref('raw_dispenser_top_ups') }}
