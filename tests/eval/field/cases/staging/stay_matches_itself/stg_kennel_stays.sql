select stay_id, dog_id, block, start_date, end_date
from {{ ref('raw_kennel_stays') }}
