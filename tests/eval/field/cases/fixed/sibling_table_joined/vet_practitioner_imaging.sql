select distinct
    lines.claim_id, lines.line_no, 'outpatient imaging' as category, lines.imaging_kind as subcategory
from {{ ref('stg_vet_claim_lines') }} as lines
inner join {{ ref('stg_vet_practitioner_lines') }} as practitioner
    on lines.claim_id = practitioner.claim_id and lines.line_no = practitioner.line_no
where lines.imaging_kind is not null
    and lines.place_of_care <> 'clinic'
