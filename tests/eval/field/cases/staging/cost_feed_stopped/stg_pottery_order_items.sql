select item_id, order_id, weight, row_total
from {{ ref('raw_pottery_order_items') }}
