select bridge_id, counted_at, crossings
from {{ ref('raw_footbridge_hourly_counts') }}
