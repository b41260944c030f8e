select entry_id, hire_id, entry_kind, posted_at, amount
from {{ ref('raw_hall_hire_entries') }}
