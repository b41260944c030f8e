select pupil_id, best_score
from {{ ref('raw_driving_best_scores') }}
