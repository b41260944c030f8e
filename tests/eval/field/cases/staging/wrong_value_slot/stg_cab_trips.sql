select trip_id, ended_at
from {{ ref('raw_cab_trips') }}
