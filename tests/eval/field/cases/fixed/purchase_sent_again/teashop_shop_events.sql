with distinct_events as (
    select * from {{ ref('stg_teashop_tracker_events') }}
    qualify row_number() over (partition by event_id order by sent_at) = 1
),
distinct_purchases as (
    select * from distinct_events
    qualify action != 'purchase' or row_number() over (partition by session_id, purchase_id order by sent_at) = 1
)
select *, dense_rank() over (partition by session_id order by sent_at) as event_in_session
from distinct_purchases
