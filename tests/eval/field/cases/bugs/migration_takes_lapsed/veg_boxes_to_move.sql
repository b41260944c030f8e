select email, round_code, tier
from {{ ref('stg_legacy_veg_boxes') }}
where platform = 'oldshop'
    and round_code is not null
