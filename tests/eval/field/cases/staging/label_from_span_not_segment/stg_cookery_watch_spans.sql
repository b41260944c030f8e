select span_id, viewer_id, video_id, started_at, from_second, to_second
from {{ ref('raw_cookery_watch_spans') }}
