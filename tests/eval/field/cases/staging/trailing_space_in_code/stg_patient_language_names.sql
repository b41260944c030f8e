select language_code, language_name
from {{ ref('raw_patient_language_names') }}
