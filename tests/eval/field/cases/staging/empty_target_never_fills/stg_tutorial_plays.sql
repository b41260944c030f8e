select play_id, clip_id, started_at, seconds_played
from {{ ref('raw_tutorial_plays') }}
