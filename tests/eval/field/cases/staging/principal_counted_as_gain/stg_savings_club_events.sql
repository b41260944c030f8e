select event_id, saver_id, event_kind, amount
from {{ ref('raw_savings_club_events') }}
