select
    cast(date_trunc('month', ordered_on) as date) as month,
    count(*) as total_orders,
    count(distinct customer_id) as unique_customers,
    sum(amount) as revenue
from {{ ref('fct_orders') }}
where status not in ('returned', 'cancelled')
group by 1
