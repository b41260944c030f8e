select journey_id, traveller_id, journey_fare
from {{ ref('raw_coach_journeys') }}
