select part_id, part_no, average_cost
from {{ ref('raw_spares_parts') }}
