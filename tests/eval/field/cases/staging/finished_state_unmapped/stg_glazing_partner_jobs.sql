select job_id, job_state, job_kind, closed_on
from {{ ref('raw_glazing_partner_jobs') }}
