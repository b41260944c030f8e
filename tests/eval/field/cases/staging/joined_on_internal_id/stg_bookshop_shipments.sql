select entity_id, shipment_no, site, order_id, created_at
from {{ ref('raw_bookshop_shipments') }}
