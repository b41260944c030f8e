select observation_id, person_id, observed_on, code
from {{ ref('raw_eye_observations') }}
