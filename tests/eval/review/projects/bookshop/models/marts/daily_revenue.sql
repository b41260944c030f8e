select
    ordered_on,
    count(*) as orders,
    sum(amount) as revenue
from {{ ref('fct_orders') }}
where status != 'cancelled' and books > 0
group by 1
