select
    bridge_id,
    count(*) as defect_count,
    cast(min(cast(priority_code as integer)) as varchar) as top_priority_code
from {{ ref('stg_bridge_defects') }}
group by bridge_id
