select open_id, page_id
from {{ ref('raw_artshop_result_opens') }}
