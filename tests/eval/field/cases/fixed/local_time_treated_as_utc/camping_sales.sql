with items as (
    select
        item_id, order_id, product_id, quantity, row_total,
        timezone('America/New_York', created_at) as created_at
    from {{ ref('stg_camping_order_items') }}
)
select
    items.item_id, items.order_id, items.product_id, items.created_at,
    cast(items.created_at as date) as sale_date, hour(items.created_at) as sale_hour,
    orders.storefront, orders.status, items.quantity, items.row_total,
    round(items.quantity * products.unit_cost, 2) as cost
from items
left join {{ ref('stg_camping_orders') }} as orders on items.order_id = orders.order_id
left join {{ ref('stg_camping_products') }} as products on items.product_id = products.product_id
