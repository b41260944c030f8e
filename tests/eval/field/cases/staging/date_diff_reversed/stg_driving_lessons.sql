select lesson_id, pupil_id, lesson_on
from {{ ref('raw_driving_lessons') }}
