select component_id, line_id, part_id, quantity, booked_cost
from {{ ref('raw_hamper_components') }}
