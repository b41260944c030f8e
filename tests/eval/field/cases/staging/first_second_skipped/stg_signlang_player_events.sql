select event_id, viewer_id, clip_id, verb, position, emitted_at
from {{ ref('raw_signlang_player_events') }}
