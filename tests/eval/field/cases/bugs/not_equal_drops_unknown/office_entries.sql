select swipe_id, badge_id, swiped_at, cast(swiped_at as date) as entry_date, badge_class, reader_model
from {{ ref('stg_door_swipes') }}
where badge_class != 'maintenance'
    and reader_model not like 'bench%'
    and badge_id is not null
