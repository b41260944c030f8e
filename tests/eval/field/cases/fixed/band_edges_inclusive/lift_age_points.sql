select
    lift_id, building, age_years,
    case
        when age_years < 10 then 0
        when age_years < 20 then 1
        when age_years < 30 then 2
        else 3
    end as age_points
from {{ ref('raw_lifts') }}
