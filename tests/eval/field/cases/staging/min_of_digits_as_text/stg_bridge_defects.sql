select defect_id, bridge_id, priority_code
from {{ ref('raw_bridge_defects') }}
