with distinct_events as (
    select * from {{ ref('stg_teashop_tracker_events') }}
    qualify row_number() over (partition by event_id order by sent_at) = 1
)
select *, dense_rank() over (partition by session_id order by sent_at) as event_in_session
from distinct_events
