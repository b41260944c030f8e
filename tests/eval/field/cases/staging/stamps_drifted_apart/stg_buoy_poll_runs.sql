select run_id, run_date, settings_at
from {{ ref('raw_buoy_poll_runs') }}
