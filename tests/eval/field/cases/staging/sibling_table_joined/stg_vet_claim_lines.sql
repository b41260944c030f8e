select claim_id, line_no, claim_type, imaging_kind, place_of_care
from {{ ref('raw_vet_claim_lines') }}
