select
    holder_id, age,
    case
        when grant_reason = 'age' then 'senior'
        when grant_reason = 'mobility' and age >= 65 then 'senior'
        when grant_reason = 'mobility' then 'access'
        when review_code = 'A' then 'senior'
        when review_code = 'M' and age >= 65 then 'senior'
        when review_code = 'M' then 'access'
        when coalesce(grant_reason, review_code) is null then 'senior'
    end as scheme
from {{ ref('stg_bus_pass_holders') }}
