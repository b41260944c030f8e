select claim_id, line_no
from {{ ref('raw_vet_practitioner_lines') }}
