select member_id, insurer, plan_name, starts_on, ends_on
from {{ ref('raw_gym_cover_periods') }}
