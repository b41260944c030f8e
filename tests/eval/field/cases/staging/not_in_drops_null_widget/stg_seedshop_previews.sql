select preview_id, device_id, product_id, shown_at
from {{ ref('raw_seedshop_previews') }}
