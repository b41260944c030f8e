select regatta_id, lane_rank, crew
from {{ ref('raw_regatta_final_lanes') }}
