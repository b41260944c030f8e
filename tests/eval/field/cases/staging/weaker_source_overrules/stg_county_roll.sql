select pupil_id
from {{ ref('raw_county_roll') }}
