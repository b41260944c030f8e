select runs.run_date, feeds.endpoint, feeds.feed_kind
from {{ ref('stg_buoy_poll_runs') }} as runs
left join {{ ref('stg_buoy_poll_settings') }} as feeds
    on runs.settings_at = feeds.saved_at
where feeds.feed_kind in ('waves', 'wind')
