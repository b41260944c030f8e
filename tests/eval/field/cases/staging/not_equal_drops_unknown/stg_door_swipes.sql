select swipe_id, badge_id, swiped_at, badge_class, reader_model
from {{ ref('raw_door_swipes') }}
