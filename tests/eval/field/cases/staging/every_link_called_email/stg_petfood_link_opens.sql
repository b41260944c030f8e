select event_id, device_id, opened_at, utm_medium
from {{ ref('raw_petfood_link_opens') }}
