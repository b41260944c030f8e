select stay_id, person_id, admitted_on, nights, total_paid
from {{ ref('raw_rehab_stays') }}
