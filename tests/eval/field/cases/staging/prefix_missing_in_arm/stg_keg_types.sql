select tag_code, beer
from {{ ref('raw_keg_types') }}
