select distinct
    lines.claim_id, lines.line_no, 'outpatient imaging' as category, lines.imaging_kind as subcategory
from {{ ref('stg_vet_claim_lines') }} as lines
inner join {{ ref('stg_vet_facility_claims') }} as facility on lines.claim_id = facility.claim_id
where lines.imaging_kind is not null
    and lines.place_of_care <> 'clinic'
