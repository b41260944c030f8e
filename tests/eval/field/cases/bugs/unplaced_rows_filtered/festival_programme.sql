select slot_id, starts_at, act_kind, tent
from {{ ref('stg_festival_slots') }}
where tent <> 'TBC'
