select
    (select sum(leg_fare) from {{ ref('stg_coach_legs') }}) as lifetime_fares,
    count(*) as lifetime_journeys,
    count(distinct traveller_id) as lifetime_travellers
from {{ ref('stg_coach_journeys') }}
