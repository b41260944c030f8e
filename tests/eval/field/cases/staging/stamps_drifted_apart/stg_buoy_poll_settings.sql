select saved_at, endpoint, feed_kind
from {{ ref('raw_buoy_poll_settings') }}
