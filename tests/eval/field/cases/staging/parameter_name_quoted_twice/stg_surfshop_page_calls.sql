select call_id, visitor_id, called_at, url, campaign_source
from {{ ref('raw_surfshop_page_calls') }}
