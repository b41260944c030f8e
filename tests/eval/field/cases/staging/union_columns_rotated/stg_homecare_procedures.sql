select procedure_id, person_id, procedure_date
from {{ ref('raw_homecare_procedures') }}
