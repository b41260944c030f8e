select
    md5(concat(guide_ref, '|', agency)) as guide_key,
    guide_name, agency, max(bio) as bio
from {{ ref('stg_tour_guide_slots') }}
group by guide_ref, guide_name, agency
