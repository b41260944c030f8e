select person_id, test_name, result
from {{ ref('raw_renal_latest_results') }}
