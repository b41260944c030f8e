select page_id, platform, shown_on, category_id, query
from {{ ref('raw_artshop_result_pages') }}
