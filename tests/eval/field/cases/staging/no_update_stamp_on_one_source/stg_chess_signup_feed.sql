select signup_id, platform, created_at, updated_at, is_active, tier
from {{ ref('raw_chess_signup_feed') }}
