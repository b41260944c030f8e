select meter_id, sample_date, samples
from {{ ref('raw_parking_meter_samples') }}
