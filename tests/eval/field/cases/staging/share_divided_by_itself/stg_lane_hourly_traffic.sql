select post_id, hour_start, vehicles, distance_km, travel_hours
from {{ ref('raw_lane_hourly_traffic') }}
