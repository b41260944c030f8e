select add_id, device_id, record_id, added_at, screen, widget
from {{ ref('raw_vinyl_basket_adds') }}
