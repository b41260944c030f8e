select learner_id, awarded_on
from {{ ref('raw_workshop_awards') }}
