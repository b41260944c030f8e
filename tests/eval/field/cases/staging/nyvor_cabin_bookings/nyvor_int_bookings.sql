select
    booking_id, guest_id, booked_on, running_cost,
    coalesce(is_cancelled, false) as is_cancelled, cancelled_on, reason,
    coalesce(is_reviewed, false) as is_reviewed, stars
from {{ ref('nyvor_bookings') }}
left join {{ ref('nyvor_cancellations') }} using (booking_id)
left join {{ ref('nyvor_reviews') }} using (booking_id)
