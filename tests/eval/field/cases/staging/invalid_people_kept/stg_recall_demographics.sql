select person_id, age_band, practice_code
from {{ ref('raw_recall_demographics') }}
