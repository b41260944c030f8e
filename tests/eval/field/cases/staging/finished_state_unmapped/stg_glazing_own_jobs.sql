select job_id, is_approved, job_kind, closed_on
from {{ ref('raw_glazing_own_jobs') }}
