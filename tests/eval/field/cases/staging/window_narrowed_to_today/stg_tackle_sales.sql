select line_id, order_id, product_id, sold_at, line_total
from {{ ref('raw_tackle_sales') }}
