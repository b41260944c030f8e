select play_id, page_view_id, episode_id, started_at, was_played, seconds_played
from {{ ref('raw_podcast_plays') }}
