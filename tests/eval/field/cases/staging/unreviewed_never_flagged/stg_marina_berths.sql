select berth_id, pontoon, berth_label, length_m
from {{ ref('raw_marina_berths') }}
