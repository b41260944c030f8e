select card_id, course_code, design_id
from {{ ref('raw_diving_cards_issued') }}
