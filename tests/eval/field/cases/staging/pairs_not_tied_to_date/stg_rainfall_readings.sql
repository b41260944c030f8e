select station_id, read_on, millimetres
from {{ ref('raw_rainfall_readings') }}
