select event_id, session_id, collected_at, action
from {{ ref('raw_bikeshop_collected_events') }}
