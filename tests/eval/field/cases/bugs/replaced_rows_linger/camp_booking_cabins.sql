select pick_id, booking_id, cabin, updated_at
from {{ ref('stg_camp_cabin_picks') }}
