select play_id, session_code, started_at, track
from {{ ref('raw_radio_track_plays') }}
