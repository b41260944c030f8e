select leg_id, journey_id, traveller_id, leg_fare
from {{ ref('raw_coach_legs') }}
