{{ config(materialized='table') }}

with prices as (
    select fuel, price_date as stock_date, price
    from {{ ref('iysto_prices') }}
),

moves as (
    select cast(moved_at as date) as stock_date, fuel, movement_type, sum(litres) as litres
    from {{ ref('iysto_movements') }}
    group by 1, 2, 3
),

changes as (
    select
        p.fuel,
        p.stock_date,
        p.price,
        coalesce(m1.litres, 0) - coalesce(m2.litres, 0) as net_litres
    from prices p
    left join moves m1
        on p.stock_date = m1.stock_date and p.fuel = m1.fuel and m1.movement_type = 'Delivery'
    left join moves m2
        on p.stock_date = m2.stock_date and p.fuel = m2.fuel and m2.movement_type = 'Issue'
),

running as (
    select
        c.*,
        (
            select sum(d.net_litres) from changes d
            where d.fuel = c.fuel and d.stock_date <= c.stock_date
        ) as running_litres
    from changes c
)

select
    *,
    round(net_litres * price, 2) as net_value,
    round(running_litres * price, 2) as running_value
from running
