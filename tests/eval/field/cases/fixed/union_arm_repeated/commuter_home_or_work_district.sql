select commuter_id, home_district as home_or_work_district
from {{ ref('stg_commuters') }}
where home_district is not null
union
select commuter_id, work_district as home_or_work_district
from {{ ref('stg_commuters') }}
where work_district is not null
