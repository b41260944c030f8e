select post_id, delay_date, shift, district_id, delay_minutes
from {{ ref('raw_cycleway_delays') }}
