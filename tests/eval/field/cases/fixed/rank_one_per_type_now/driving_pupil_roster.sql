select pupils.pupil_id, pupils.branch, scores.best_score, sittings.attempts as latest_year_attempts
from {{ ref('stg_motoring_pupils') }} as pupils
left join {{ ref('stg_driving_best_scores') }} as scores on pupils.pupil_id = scores.pupil_id
left join {{ ref('stg_driving_sittings') }} as sittings
    on pupils.pupil_id = sittings.pupil_id
    and sittings.test_type = 'official'
    and sittings.lifetime_rank = 1
where pupils.intake_year = 2025
