select
    runs.platform, bookings.booking_id, bookings.learner_id, bookings.booked_on, runs.run_id, courses.course_title,
    awards.learner_id is not null as has_award
from {{ ref('stg_workshop_bookings') }} as bookings
inner join {{ ref('stg_workshop_runs') }} as runs on bookings.run_id = runs.run_id
inner join {{ ref('stg_workshop_courses') }} as courses on runs.course_id = courses.course_id
left join {{ ref('stg_workshop_awards') }} as awards on bookings.learner_id = awards.learner_id
