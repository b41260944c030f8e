select sensor_id, post_id, latitude, longitude, km_mark
from {{ ref('raw_cycleway_sensors') }}
