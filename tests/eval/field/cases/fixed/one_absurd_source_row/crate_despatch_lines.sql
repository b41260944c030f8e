select
    lines.line_id, shipments.shipment_id, shipments.shipped_on, shipments.carrier, items.item_name,
    lines.quantity as units, round(lines.quantity * items.unit_cost, 2) as cost_value
from {{ ref('stg_crate_shipment_lines') }} as lines
left join {{ ref('stg_crate_shipments') }} as shipments on lines.shipment_id = shipments.shipment_id
left join {{ ref('stg_carton_items') }} as items on lines.item_id = items.item_id
where shipments.shipped_on is not null and lines.line_id <> 118
