select calendar_date
from {{ ref('raw_shelter_calendar') }}
