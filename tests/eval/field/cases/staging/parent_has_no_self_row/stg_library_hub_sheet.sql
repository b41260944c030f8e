select site_name, hub_name
from {{ ref('raw_library_hub_sheet') }}
