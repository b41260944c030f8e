select lanes.regatta_id, lanes.lane_rank, lanes.crew, crews.rating
from {{ ref('stg_regatta_final_lanes') }} as lanes
left join {{ ref('stg_regatta_crews') }} as crews
    on lanes.regatta_id = crews.regatta_id
    and lanes.crew = crews.crew
