select stock_item_id, sku
from {{ ref('raw_hardware_stock_items') }}
