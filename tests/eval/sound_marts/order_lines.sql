with items as (select * from {{ ref('stg_order_items') }}),

products as (select * from {{ ref('stg_products') }}),

orders as (select * from {{ ref('stg_orders') }}),

customers as (select * from {{ ref('stg_customers') }}),

final as (
    select
        items.order_item_id
        , row_number() over (partition by items.order_id order by items.order_item_id) as line
        , orders.ordered_on
        , products.product_name
        , customers.email
        , items.quantity
    from items
    left join products on products.sku = items.sku
    left join orders on orders.order_id = items.order_id
    left join customers on customers.customer_id = orders.customer_id
)

select * from final
