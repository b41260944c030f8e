select person_id, language_code, recorded_on
from {{ ref('raw_patient_language_feed') }}
