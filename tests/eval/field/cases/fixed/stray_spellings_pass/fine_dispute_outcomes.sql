select
    dispute_id, year,
    case
        when year < 2022 and old_code = 'UP' then 'upheld'
        when year < 2022 and old_code = 'RJ' then 'rejected'
        when year >= 2022 and trim(lower(outcome_text)) = 'reduced' then 'upheld'
        when year >= 2022 then trim(lower(outcome_text))
    end as outcome
from {{ ref('stg_fine_disputes') }}
