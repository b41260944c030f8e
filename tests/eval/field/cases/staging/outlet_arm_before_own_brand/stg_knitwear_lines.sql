select line_id, product_id, sale_id, qty_ordered, qty_invoiced, qty_backordered
from {{ ref('raw_knitwear_lines') }}
