select call_hash, called_at, sender, contract_id
from {{ ref('raw_ledgerline_calls') }}
