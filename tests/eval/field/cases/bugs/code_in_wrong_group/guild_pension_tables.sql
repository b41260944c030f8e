select
    member_id, age, exit_code, monthly_amount,
    case
        when exit_code in ('R', 'O') then 'standard'
        when exit_code in ('I', 'B') and age >= 60 then 'standard'
        when exit_code in ('I', 'B') then 'early'
    end as rate_table
from {{ ref('stg_guild_pensioners') }}
