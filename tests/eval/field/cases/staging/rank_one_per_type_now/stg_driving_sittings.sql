select pupil_id, test_year, test_type, attempts, lifetime_rank
from {{ ref('raw_driving_sittings') }}
