select visit_id, arrived_at, landing_url, medium
from {{ ref('raw_hotel_visits') }}
