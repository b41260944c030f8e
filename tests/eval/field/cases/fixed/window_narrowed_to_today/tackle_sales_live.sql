with recent as (
    select *, cast(sold_at as date) as sale_date
    from {{ ref('stg_tackle_sales') }}
    where cast(sold_at as date) >= date '2025-03-10' - 4
),
order_counts as (
    select sale_date, count(distinct order_id) as orders_that_day from recent group by 1
)
select recent.*, order_counts.orders_that_day
from recent
inner join order_counts on recent.sale_date = order_counts.sale_date
