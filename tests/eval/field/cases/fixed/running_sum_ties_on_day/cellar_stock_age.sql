with receipts as (
    select balances.sku, balances.on_hand, balances.unit_cost, goods.arrived_on, sum(goods.quantity) as quantity
    from {{ ref('stg_cellar_balances') }} as balances
    left join {{ ref('stg_cellar_goods_in') }} as goods on balances.sku = goods.sku
    where balances.on_hand > 0
    group by 1, 2, 3, 4
),
running as (
    select *, sum(quantity) over (partition by sku order by arrived_on desc) as received_since
    from receipts
),
layers as (
    select *, least(quantity, on_hand - (received_since - quantity)) as units_left
    from running
)
select
    sku, arrived_on, date '2025-03-01' - arrived_on as age_days, units_left,
    round(units_left * unit_cost, 2) as stock_value
from layers
where units_left > 0
