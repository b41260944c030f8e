select
    id as customer_id,
    lower(email) as email,
    country_code,
    created_on as signed_up_on
from {{ ref('raw_customers') }}
