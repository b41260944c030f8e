select line_id, sku, sold_on, quantity
from {{ ref('raw_linen_sale_lines') }}
