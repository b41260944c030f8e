with customers as (
    select * from {{ ref('stg_customers') }}
),

history as (
    select
        customer_id,
        count(*) as orders,
        min(ordered_on) as first_order_on
    from {{ ref('fct_orders') }}
    group by 1
)

select
    customers.customer_id,
    customers.country,
    history.first_order_on,
    coalesce(history.orders, 0) >= {{ var('loyal_after_orders') }} as is_loyal
from customers
left join history on customers.customer_id = history.customer_id
