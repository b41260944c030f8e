select view_id, engaged_seconds
from {{ ref('raw_museum_view_engagement') }}
