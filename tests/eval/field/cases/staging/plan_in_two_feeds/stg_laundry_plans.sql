select shop_id, plan_id, api_version, plan_name
from {{ ref('raw_laundry_plans') }}
