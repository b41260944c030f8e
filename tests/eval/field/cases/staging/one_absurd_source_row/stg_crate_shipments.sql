select shipment_id, shipped_on, carrier
from {{ ref('raw_crate_shipments') }}
