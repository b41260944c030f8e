select
    view_id, viewed_at,
    regexp_replace(page_url, '[?&]sid=[^&]*', '') as page_url,
    previous_url
from {{ ref('stg_recipe_views') }}
