select network_code
from {{ ref('raw_careplan_networks') }}
