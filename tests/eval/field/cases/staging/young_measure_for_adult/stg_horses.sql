select horse_id, age_years
from {{ ref('raw_horses') }}
