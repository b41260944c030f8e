select open_id, device_id, record_id, opened_at, screen, widget
from {{ ref('raw_vinyl_tip_opens') }}
