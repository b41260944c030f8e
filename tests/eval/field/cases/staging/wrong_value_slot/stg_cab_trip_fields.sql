select trip_id, field, real_value, double_value
from {{ ref('raw_cab_trip_fields') }}
