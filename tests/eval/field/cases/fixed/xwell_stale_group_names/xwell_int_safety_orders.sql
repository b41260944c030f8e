with grouped_orders as (
    select o.order_id, o.vehicle_id, o.order_date, o.part_code, g.group_id
    from {{ ref('xwell_part_orders') }} as o
    inner join {{ ref('xwell_part_groups') }} as g on o.part_code = g.part_code
    where g.list_name = 'FLEET'
        and g.group_id in ('BRAKE_PARTS_4_1', 'STEERING_PARTS', 'TYRE_PRODUCTS', 'WHEEL_BEARINGS', 'BRAKE_FLUID_PRODUCTS')
)

select *
from grouped_orders
where (
        group_id in ('BRAKE_PARTS_4_1', 'BRAKE_FLUID_PRODUCTS')
        and order_date >= date '2025-06-30' - interval 6 month
    )
    or (
        group_id in ('STEERING_PARTS', 'TYRE_PRODUCTS', 'WHEEL_BEARINGS')
        and order_date >= date '2025-06-30' - interval 3 month
    )
