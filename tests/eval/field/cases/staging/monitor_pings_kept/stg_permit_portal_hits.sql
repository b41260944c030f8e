select hit_id, hit_at, page, agent
from {{ ref('raw_permit_portal_hits') }}
