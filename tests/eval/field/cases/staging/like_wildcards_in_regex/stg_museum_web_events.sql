select event_id, view_id, session_id, viewed_at, page_path, user_agent
from {{ ref('raw_museum_web_events') }}
