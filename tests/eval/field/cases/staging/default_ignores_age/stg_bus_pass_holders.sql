select holder_id, age, grant_reason, review_code
from {{ ref('raw_bus_pass_holders') }}
