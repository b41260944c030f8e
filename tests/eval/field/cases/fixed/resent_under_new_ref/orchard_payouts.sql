select coop_id, payout_id, batch_ref, amount, status, updated_at
from {{ ref('stg_orchard_payout_feed') }}
qualify row_number() over (
    partition by coop_id, payout_id
    order by updated_at desc
) = 1
