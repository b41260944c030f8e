select checkout_id, sold_at, details
from {{ ref('raw_museum_checkouts') }}
