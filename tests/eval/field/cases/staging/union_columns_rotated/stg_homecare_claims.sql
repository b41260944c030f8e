select claim_id, person_id, claim_start, claim_end
from {{ ref('raw_homecare_claims') }}
