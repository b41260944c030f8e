with order_weights as (
    select order_id, sum(weight) as total_weight from {{ ref('stg_pottery_order_items') }} group by 1
)
select
    items.item_id, items.order_id, orders.ordered_on, items.row_total,
    round(items.weight / nullif(order_weights.total_weight, 0) * orders.shipping_charged, 2) as freight_revenue,
    round(items.weight / nullif(order_weights.total_weight, 0) * freight.freight_amount, 2) as freight_cost
from {{ ref('stg_pottery_order_items') }} as items
inner join {{ ref('stg_pottery_orders') }} as orders on items.order_id = orders.order_id
left join order_weights on items.order_id = order_weights.order_id
left join {{ ref('stg_pottery_freight_links') }} as freight on items.order_id = freight.order_id
