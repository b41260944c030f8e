select event_id, collected_at, product_id
from {{ ref('raw_bikeshop_event_products') }}
