select coop_id, payout_id, batch_ref, amount, status, updated_at
from {{ ref('raw_orchard_payout_feed') }}
