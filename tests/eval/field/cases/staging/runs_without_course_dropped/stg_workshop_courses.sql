select course_id, course_title
from {{ ref('raw_workshop_courses') }}
