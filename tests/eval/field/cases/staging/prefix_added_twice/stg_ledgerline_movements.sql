select call_hash, movement_kind, amount, usd_amount
from {{ ref('raw_ledgerline_movements') }}
