select
    washes.wash_id, washes.shop_id, washes.washed_at, washes.amount,
    washes.plan_id, plans.plan_name
from {{ ref('stg_laundry_washes') }} as washes
left join {{ ref('stg_laundry_plans') }} as plans
    on washes.shop_id = plans.shop_id
    and washes.plan_id = plans.plan_id
    and washes.api_version = plans.api_version
