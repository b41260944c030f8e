select item_id, order_id, product_id, created_at, quantity, row_total
from {{ ref('raw_camping_order_items') }}
