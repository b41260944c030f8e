select pick_id, booking_id, cabin, updated_at
from {{ ref('raw_camp_cabin_picks') }}
