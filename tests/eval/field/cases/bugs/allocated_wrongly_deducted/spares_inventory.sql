with totals as (
    select
        part_id,
        sum(on_hand - allocated - not_available) as quantity_available,
        sum(on_order) as quantity_on_order
    from {{ ref('stg_spares_stock_totals') }}
    group by 1
)
select
    parts.part_no, totals.quantity_available, totals.quantity_on_order,
    round(totals.quantity_available * parts.average_cost, 2) as stock_value
from {{ ref('stg_spares_parts') }} as parts
left join totals on parts.part_id = totals.part_id
