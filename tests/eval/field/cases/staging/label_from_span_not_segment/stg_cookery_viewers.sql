select viewer_id, handle
from {{ ref('raw_cookery_viewers') }}
