select booking_id, student_id, tutor_id, lesson_kind, hours
from {{ ref('raw_tutoring_hours') }}
