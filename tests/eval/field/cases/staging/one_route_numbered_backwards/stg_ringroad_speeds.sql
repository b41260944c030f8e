select post_id, route, direction, km_mark, sampled_at, speed
from {{ ref('raw_ringroad_speeds') }}
