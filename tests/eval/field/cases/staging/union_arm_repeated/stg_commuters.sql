select commuter_id, home_district, work_district
from {{ ref('raw_commuters') }}
