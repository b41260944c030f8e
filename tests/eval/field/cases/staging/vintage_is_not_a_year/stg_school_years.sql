select school_id, year
from {{ ref('raw_school_years') }}
