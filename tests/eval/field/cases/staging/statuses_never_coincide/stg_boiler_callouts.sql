select callout_id, boiler_id, request_status, job_status, planned_on, done_on
from {{ ref('raw_boiler_callouts') }}
