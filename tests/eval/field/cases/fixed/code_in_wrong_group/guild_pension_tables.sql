select
    member_id, age, exit_code, monthly_amount,
    case
        when exit_code = 'R' then 'standard'
        when exit_code in ('I', 'O', 'B') and age >= 60 then 'standard'
        when exit_code in ('I', 'O', 'B') then 'early'
    end as rate_table
from {{ ref('stg_guild_pensioners') }}
