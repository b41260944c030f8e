select design_id, course_code, examiner
from {{ ref('raw_diving_card_designs') }}
