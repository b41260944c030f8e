select move_id, site_id, direction, poles
from {{ ref('raw_scaffold_moves') }}
