select
    tuning_id, tuned_on, labour, in_workshop,
    labour + case when in_workshop = 1 then 0 else {{ var("call_out_fee", 35) }} end as total_due
from {{ ref('stg_piano_tunings') }}
