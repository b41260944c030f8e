with orders as (
    select * from {{ ref('stg_orders') }}
)

select channel, count(*) as orders
from orders
group by channel
