select claim_id, claimed_at, asset, base_units
from {{ ref('raw_loyalty_claims') }}
