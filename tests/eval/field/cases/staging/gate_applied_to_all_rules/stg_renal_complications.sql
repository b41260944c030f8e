select person_id, complication
from {{ ref('raw_renal_complications') }}
