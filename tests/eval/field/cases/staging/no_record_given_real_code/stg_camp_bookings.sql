select camper_id, group_name, first_day, last_day
from {{ ref('raw_camp_bookings') }}
