select
    cast(date_trunc('month', ordered_on) as date) as month,
    count(*) as total_orders,
    count(customer_id) as unique_customers,
    sum(amount) as revenue
from {{ ref('fct_orders') }}
group by 1
