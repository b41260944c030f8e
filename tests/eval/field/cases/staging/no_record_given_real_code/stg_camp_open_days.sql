select open_date
from {{ ref('raw_camp_open_days') }}
