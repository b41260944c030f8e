select person_id, has_diabetes
from {{ ref('raw_recall_conditions') }}
