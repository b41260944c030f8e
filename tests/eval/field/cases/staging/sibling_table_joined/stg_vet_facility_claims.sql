select claim_id
from {{ ref('raw_vet_facility_claims') }}
