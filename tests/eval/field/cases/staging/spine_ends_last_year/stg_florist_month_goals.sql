select month_start, shop, sales_goal, margin_goal
from {{ ref('raw_florist_month_goals') }}
