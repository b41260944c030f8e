select care_date
from {{ ref('raw_kennel_calendar') }}
