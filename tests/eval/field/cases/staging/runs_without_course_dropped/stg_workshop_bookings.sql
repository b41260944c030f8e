select booking_id, learner_id, run_id, booked_on
from {{ ref('raw_workshop_bookings') }}
