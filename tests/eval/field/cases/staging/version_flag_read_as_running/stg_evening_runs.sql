select run_id, course_id, starts_on, ends_on, is_current
from {{ ref('raw_evening_runs') }}
