select trial_id, lot_code, tested_on, result
from {{ ref('raw_seed_trials') }}
