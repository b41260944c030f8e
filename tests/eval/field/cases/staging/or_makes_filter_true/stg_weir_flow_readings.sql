select gauge_id, read_at, flow
from {{ ref('raw_weir_flow_readings') }}
