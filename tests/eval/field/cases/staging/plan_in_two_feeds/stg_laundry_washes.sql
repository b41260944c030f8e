select wash_id, shop_id, plan_id, api_version, washed_at, amount
from {{ ref('raw_laundry_washes') }}
