select project_id, project_name
from {{ ref('raw_studio_projects') }}
