select
    md5(concat(guide_name, '|', agency)) as guide_key,
    guide_name, agency, max(bio) as bio
from {{ ref('stg_tour_guide_slots') }}
group by guide_name, agency
