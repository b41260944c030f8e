with kit_costs as (
    select
        components.line_id,
        coalesce(nullif(sum(components.booked_cost), 0), sum(components.quantity * parts.average_cost)) as cost,
        sum(parts.average_cost) as reference_cost
    from {{ ref('stg_hamper_components') }} as components
    left join {{ ref('stg_hamper_part_costs') }} as parts on components.part_id = parts.part_id
    group by 1
)
select
    sales.line_id, sales.sold_on, sales.revenue,
    round(kit_costs.cost, 2) as cost, round(sales.revenue - kit_costs.cost, 2) as margin
from {{ ref('stg_hamper_sales') }} as sales
left join kit_costs on sales.line_id = kit_costs.line_id
