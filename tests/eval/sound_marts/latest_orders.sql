with ranked as (
    select
        customer_id,
        order_id,
        row_number() over (partition by customer_id order by ordered_on desc, order_id) as recency
    from {{ ref('stg_orders') }}
)

select customers.customer_id, customers.email, ranked.order_id as latest_order_id
from {{ ref('stg_customers') }} as customers
left join ranked on ranked.customer_id = customers.customer_id and ranked.recency = 1
