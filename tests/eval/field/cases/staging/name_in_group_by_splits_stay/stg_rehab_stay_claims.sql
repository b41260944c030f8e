select claim_id, stay_id, facility_id
from {{ ref('raw_rehab_stay_claims') }}
