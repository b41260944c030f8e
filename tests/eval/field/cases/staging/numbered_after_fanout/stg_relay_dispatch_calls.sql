select call_id, job_id
from {{ ref('raw_relay_dispatch_calls') }}
