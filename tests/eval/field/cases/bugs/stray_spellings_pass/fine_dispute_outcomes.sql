select
    dispute_id, year,
    case
        when year < 2022 and old_code = 'UP' then 'upheld'
        when year < 2022 and old_code = 'RJ' then 'rejected'
        when year >= 2022 then lower(outcome_text)
    end as outcome
from {{ ref('stg_fine_disputes') }}
