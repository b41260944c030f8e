select box_id, email, round_code, platform, is_active, tier
from {{ ref('raw_legacy_veg_boxes') }}
