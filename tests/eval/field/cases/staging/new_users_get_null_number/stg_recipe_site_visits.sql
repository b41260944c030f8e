select visit_id, started_at, visitor_id, page_views, landing_page
from {{ ref('raw_recipe_site_visits') }}
