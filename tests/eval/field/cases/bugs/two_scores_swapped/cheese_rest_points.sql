select
    batch_id, dairy, rest_hours,
    case
        when rest_hours is null then null
        when rest_hours < 6 then 6
        when rest_hours < 24 then 4
        when rest_hours < 72 then 0
        when rest_hours < 200 then 2
        else 3
    end as rest_points
from {{ ref('raw_cheese_batches') }}
