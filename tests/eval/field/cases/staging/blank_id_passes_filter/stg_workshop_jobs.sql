select job_id, closed_at, json_extract_string(payload, '$.machine') as machine_id, fee
from {{ ref('raw_workshop_jobs') }}
