select school_code
from {{ ref('raw_county_schools') }}
