select tour_id, agency, guide_ref, guide_name, bio
from {{ ref('raw_tour_guide_slots') }}
