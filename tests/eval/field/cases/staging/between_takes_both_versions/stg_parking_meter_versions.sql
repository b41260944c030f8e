select meter_id, placement, valid_from, valid_to
from {{ ref('raw_parking_meter_versions') }}
