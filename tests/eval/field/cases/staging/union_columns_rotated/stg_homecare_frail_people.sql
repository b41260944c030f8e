select person_id, frailty_on
from {{ ref('raw_homecare_frail_people') }}
