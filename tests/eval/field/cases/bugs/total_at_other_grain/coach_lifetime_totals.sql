select
    sum(journey_fare) as lifetime_fares,
    count(*) as lifetime_journeys,
    count(distinct traveller_id) as lifetime_travellers
from {{ ref('stg_coach_journeys') }}
