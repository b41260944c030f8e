select site_id, site_name, region_id, is_hub
from {{ ref('raw_library_sites') }}
