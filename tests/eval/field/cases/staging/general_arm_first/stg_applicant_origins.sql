select origin, origin_kind
from {{ ref('raw_applicant_origins') }}
