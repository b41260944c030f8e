select finish_id, email, race, minutes
from {{ ref('raw_race_finishes') }}
