select berth_id, verdict
from {{ ref('raw_marina_berth_reviews') }}
