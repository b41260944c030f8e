select job_id, ran_on, node_hours
from {{ ref('raw_studio_render_jobs') }}
