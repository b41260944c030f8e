select
    view_id, viewed_at,
    regexp_replace(page_url, '[?&]sid=[^&]*', '') as page_url,
    regexp_replace(previous_url, '[?&]sid=[^&]*', '') as previous_url
from {{ ref('stg_recipe_views') }}
