select visit_id, client_id, stylist, visited_on, spend
from {{ ref('raw_salon_visits') }}
