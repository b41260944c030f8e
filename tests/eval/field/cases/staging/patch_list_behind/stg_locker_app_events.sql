select event_id, event_name, happened_at, build
from {{ ref('raw_locker_app_events') }}
