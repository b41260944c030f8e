select learner_id, course_id, object_kind, verb, score, emitted_at
from {{ ref('raw_firstaid_score_events') }}
