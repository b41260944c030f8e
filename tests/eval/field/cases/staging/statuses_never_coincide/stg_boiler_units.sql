select boiler_id, site_name
from {{ ref('raw_boiler_units') }}
