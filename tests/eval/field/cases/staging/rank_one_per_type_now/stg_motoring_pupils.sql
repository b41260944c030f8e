select pupil_id, branch, intake_year
from {{ ref('raw_motoring_pupils') }}
