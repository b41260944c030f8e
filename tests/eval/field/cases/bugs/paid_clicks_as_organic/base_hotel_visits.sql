select
    visit_id, arrived_at, landing_url,
    medium
from {{ ref('stg_hotel_visits') }}
