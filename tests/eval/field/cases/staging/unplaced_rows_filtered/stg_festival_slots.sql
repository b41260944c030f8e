select slot_id, starts_at, act_kind, tent
from {{ ref('raw_festival_slots') }}
