select event_id, viewer_id, film_id, verb, position, emitted_at
from {{ ref('raw_lecture_player_events') }}
