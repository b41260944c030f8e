select bus_post_id, main_post_id
from {{ ref('raw_lane_pairs') }}
