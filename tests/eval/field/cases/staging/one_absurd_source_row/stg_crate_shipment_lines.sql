select line_id, shipment_id, item_id, quantity
from {{ ref('raw_crate_shipment_lines') }}
