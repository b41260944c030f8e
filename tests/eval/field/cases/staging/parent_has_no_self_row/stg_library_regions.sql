select region_id, region_name
from {{ ref('raw_library_regions') }}
