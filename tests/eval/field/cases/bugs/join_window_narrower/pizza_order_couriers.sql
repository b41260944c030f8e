{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='order_month') }}
with orders as (
    select * from {{ ref('stg_pizza_orders') }}
    {% if is_incremental() %}
    where ordered_at >= (select date_trunc('month', max(ordered_at)) from {{ this }})
    {% endif %}
),
dispatches as (
    select order_id, courier from {{ ref('stg_pizza_dispatches') }}
    {% if is_incremental() %}
    where dispatched_at >= (select cast(max(ordered_at) as date) - 3 from {{ this }})
    {% endif %}
)
select
    orders.order_id, cast(date_trunc('month', orders.ordered_at) as date) as order_month,
    orders.ordered_at, orders.total, dispatches.courier
from orders
left join dispatches on orders.order_id = dispatches.order_id
