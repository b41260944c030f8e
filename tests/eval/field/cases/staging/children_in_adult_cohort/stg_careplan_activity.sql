select person_id, conditions, clinic_visits
from {{ ref('raw_careplan_activity') }}
