select item_id, order_id, sku, qty_ordered, qty_invoiced, qty_refunded, qty_shipped, unit_price
from {{ ref('raw_toyshop_order_items') }}
