select member_id, studio, course_id, from_second, to_second
from {{ ref('raw_yoga_watch_ranges') }}
