select district_id, district_name
from {{ ref('raw_cycleway_districts') }}
