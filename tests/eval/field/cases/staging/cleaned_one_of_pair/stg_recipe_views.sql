select view_id, viewed_at, page_url, previous_url
from {{ ref('raw_recipe_views') }}
