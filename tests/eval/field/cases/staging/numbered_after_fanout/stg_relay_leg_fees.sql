select job_id, leg_no, fee
from {{ ref('raw_relay_leg_fees') }}
