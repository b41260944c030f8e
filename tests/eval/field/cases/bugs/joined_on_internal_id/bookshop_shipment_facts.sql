select
    shipments.entity_id as shipment_id, shipments.shipment_no, shipments.site, shipments.order_id, shipments.created_at,
    despatches.depot_id is not null as is_depot_shipment
from {{ ref('stg_bookshop_shipments') }} as shipments
left join {{ ref('stg_bookshop_depot_despatches') }} as despatches
    on shipments.entity_id = despatches.shop_shipment_id and shipments.site = 'UK'
