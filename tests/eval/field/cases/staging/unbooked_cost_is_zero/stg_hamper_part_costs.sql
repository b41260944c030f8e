select part_id, average_cost
from {{ ref('raw_hamper_part_costs') }}
