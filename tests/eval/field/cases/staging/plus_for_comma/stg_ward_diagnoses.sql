select diagnosis_id, person_id, admitted_on, condition_group
from {{ ref('raw_ward_diagnoses') }}
