select run_id, course_id, platform
from {{ ref('raw_workshop_runs') }}
