select customer_id, sum(amount) as takings
from {{ ref('orders') }}
group by customer_id
