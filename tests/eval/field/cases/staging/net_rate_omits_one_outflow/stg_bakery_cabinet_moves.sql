select move_id, cabinet_id, week_start, move_kind, quantity
from {{ ref('raw_bakery_cabinet_moves') }}
