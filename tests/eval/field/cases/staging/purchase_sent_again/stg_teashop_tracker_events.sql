select event_id, session_id, sent_at, action, purchase_id, revenue
from {{ ref('raw_teashop_tracker_events') }}
