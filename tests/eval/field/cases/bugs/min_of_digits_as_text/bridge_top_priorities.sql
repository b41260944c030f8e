select
    bridge_id,
    count(*) as defect_count,
    min(priority_code) as top_priority_code
from {{ ref('stg_bridge_defects') }}
group by bridge_id
