with segments as (
    select viewer_id, video_id, started_at, from_second, unnest(range(from_second, to_second, 5)) as segment_start
    from {{ ref('stg_cookery_watch_spans') }}
)
select
    segments.video_id, segments.viewer_id, viewers.handle, segments.started_at, segments.segment_start,
    concat(segment_start, '-', segment_start + 4) as segment_range
from segments
left join {{ ref('stg_cookery_viewers') }} as viewers on segments.viewer_id = viewers.viewer_id
