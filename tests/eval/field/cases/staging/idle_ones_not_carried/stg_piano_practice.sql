select practice_id, learner_id, practised_on, minutes
from {{ ref('raw_piano_practice') }}
