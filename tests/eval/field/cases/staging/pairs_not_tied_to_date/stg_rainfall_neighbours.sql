select station_id, other_station_id, valid_from, valid_to
from {{ ref('raw_rainfall_neighbours') }}
