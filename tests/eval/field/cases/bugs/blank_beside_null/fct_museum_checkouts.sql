select
    checkout_id, sold_at,
    json_extract_string(details, '$.ticket') as ticket_type,
    json_extract_string(details, '$.addon') as addon
from {{ ref('stg_museum_checkouts') }}
