select move_id, moved_on, from_site, to_site, pallets
from {{ ref('raw_pallet_moves') }}
