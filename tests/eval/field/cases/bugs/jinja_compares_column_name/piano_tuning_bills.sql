select
    tuning_id, tuned_on, labour, in_workshop,
    labour + {{ 0 if "in_workshop" == 1 else var("call_out_fee", 35) }} as total_due
from {{ ref('stg_piano_tunings') }}
