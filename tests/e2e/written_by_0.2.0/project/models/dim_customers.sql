select c.customer_id, c.email, k.country
from {{ ref('customers') }} as c
left join {{ ref('countries') }} as k on k.code = c.code
