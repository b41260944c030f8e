select person_id, practice_id, starts_on, ends_on, is_current
from {{ ref('raw_dental_registrations') }}
