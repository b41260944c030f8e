select person_id
from {{ ref('raw_renal_register') }}
