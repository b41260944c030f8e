with orders as (
    select * from {{ ref('stg_orders') }}
),

totals as (
    select * from {{ ref('int_order_totals') }}
),

final as (
    select
        orders.order_id,
        orders.customer_id,
        orders.ordered_on,
        orders.status,
        cast(coalesce(totals.books, 0) as integer) as books,
        cast(coalesce(totals.amount, 0) as decimal(12, 2)) as amount
    from orders
    left join totals on orders.order_id = totals.order_id
)

select * from final
