select job_kind, fee
from {{ ref('raw_glazing_tariffs') }}
