select job_id, van_id, garage, job_kind, cost
from {{ ref('raw_garage_jobs') }}
