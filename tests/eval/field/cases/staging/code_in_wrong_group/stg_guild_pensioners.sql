select member_id, age, exit_code, monthly_amount
from {{ ref('raw_guild_pensioners') }}
