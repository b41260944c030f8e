with grouped_orders as (
    select o.order_id, o.vehicle_id, o.order_date, o.part_code, g.group_id
    from {{ ref('xwell_part_orders') }} as o
    inner join {{ ref('xwell_part_groups') }} as g on o.part_code = g.part_code
    where g.list_name = 'FLEET'
        and g.group_id in ('BRAKES_4.1', 'PARTS_FOR_STEERING', 'TYRES', 'WHEEL_BEARINGS', 'BRAKE_FLUIDS')
)

select *
from grouped_orders
where (
        group_id in ('BRAKES_4.1', 'BRAKE_FLUIDS')
        and order_date >= date '2025-06-30' - interval 6 month
    )
    or (
        group_id in ('PARTS_FOR_STEERING', 'TYRES', 'WHEEL_BEARINGS')
        and order_date >= date '2025-06-30' - interval 3 month
    )
