select
    orders.site || '-' || items.item_id as line_key, orders.order_id, orders.placed_at, items.sku,
    items.qty_ordered, items.qty_invoiced, items.qty_refunded, items.qty_shipped,
    items.qty_ordered - items.qty_refunded - items.qty_shipped as qty_to_ship,
    round(items.qty_invoiced * items.unit_price, 2) as line_value
from {{ ref('stg_toyshop_order_items') }} as items
left join {{ ref('stg_toyshop_orders') }} as orders on items.order_id = orders.order_id
