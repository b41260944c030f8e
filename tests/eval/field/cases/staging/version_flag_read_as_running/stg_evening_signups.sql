select signup_id, learner_id, run_id, campus
from {{ ref('raw_evening_signups') }}
