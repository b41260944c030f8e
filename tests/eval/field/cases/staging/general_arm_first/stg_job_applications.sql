select application_id, applied_on, origin, route
from {{ ref('raw_job_applications') }}
