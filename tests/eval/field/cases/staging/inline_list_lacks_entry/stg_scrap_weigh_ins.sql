select ticket_id, weighed_on, metal_code, kilos
from {{ ref('raw_scrap_weigh_ins') }}
