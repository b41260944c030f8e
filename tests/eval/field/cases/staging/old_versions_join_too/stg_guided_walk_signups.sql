select signup_id, walk_code, walker, fee
from {{ ref('raw_guided_walk_signups') }}
