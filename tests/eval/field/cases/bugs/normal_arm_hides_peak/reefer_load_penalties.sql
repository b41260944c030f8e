with ranges as (
    select load_id, min(temp_c) as temp_min, max(temp_c) as temp_max
    from {{ ref('raw_reefer_readings') }}
    group by load_id
)
select
    load_id, temp_min, temp_max,
    case
        when temp_max is null then null
        when temp_min < 8 then 0
        when temp_max >= 8 then 4
    end as heat_penalty
from ranges
