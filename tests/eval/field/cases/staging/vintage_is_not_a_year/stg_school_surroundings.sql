select school_id, year, radon, air_index
from {{ ref('raw_school_surroundings') }}
