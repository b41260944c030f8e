select despatch_id, shop_shipment_id, depot_id
from {{ ref('raw_bookshop_depot_despatches') }}
