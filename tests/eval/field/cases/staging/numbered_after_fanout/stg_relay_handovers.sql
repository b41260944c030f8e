select job_id, step_no, carrier
from {{ ref('raw_relay_handovers') }}
