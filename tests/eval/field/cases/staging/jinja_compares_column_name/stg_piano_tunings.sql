select tuning_id, tuned_on, labour, in_workshop
from {{ ref('raw_piano_tunings') }}
