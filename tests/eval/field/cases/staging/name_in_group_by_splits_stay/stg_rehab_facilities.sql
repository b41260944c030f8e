select facility_id, facility_name
from {{ ref('raw_rehab_facilities') }}
