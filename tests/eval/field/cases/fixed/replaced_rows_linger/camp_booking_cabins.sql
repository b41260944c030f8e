select pick_id, booking_id, cabin, updated_at
from {{ ref('stg_camp_cabin_picks') }}
qualify row_number() over (partition by booking_id order by updated_at desc) = 1
