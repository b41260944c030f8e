with order_totals as (

    select
        items.order_id,
        sum(items.quantity) as units,
        sum(items.quantity * products.price) as amount
    from {{ ref('stg_order_items') }} as items
    inner join {{ ref('stg_products') }} as products on products.sku = items.sku
    group by 1

)

select
    orders.order_id,
    orders.customer_id,
    orders.ordered_on,
    orders.status,
    order_totals.units,
    order_totals.amount
from {{ ref('stg_orders') }} as orders
left join order_totals on order_totals.order_id = orders.order_id
