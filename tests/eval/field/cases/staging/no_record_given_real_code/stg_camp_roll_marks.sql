select mark_id, camper_id, mark_date, roll_code
from {{ ref('raw_camp_roll_marks') }}
