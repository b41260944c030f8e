select award_id, course_code, examiner
from {{ ref('raw_diving_awards') }}
