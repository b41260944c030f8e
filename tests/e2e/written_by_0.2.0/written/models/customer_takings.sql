select customer_id, sum(amount) as takings
from {{ ref('orders') }}
where (stage is null or lower(stage) not in ('spoiled'))
group by customer_id
