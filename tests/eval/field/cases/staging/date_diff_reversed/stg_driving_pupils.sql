select pupil_id, full_name, passed_on
from {{ ref('raw_driving_pupils') }}
