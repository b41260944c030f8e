select
    visit_id, arrived_at, landing_url,
    case when landing_url like '%adclick=%' then 'paid' else medium end as medium
from {{ ref('stg_hotel_visits') }}
