with sales as (
    select
        order_date, marketplace, sum(gross_sales) as gross_sales, sum(delivery_income) as delivery_income,
        sum(partner_fee) as partner_fee, sum(delivery_cost) as delivery_cost
    from {{ ref('stg_resale_orders') }}
    group by 1, 2
),
sellers as (
    select order_date, marketplace, sum(seller_share) as seller_share from {{ ref('stg_resale_seller_payouts') }} group by 1, 2
)
select
    sales.order_date, sales.marketplace,
    round(sum(gross_sales) - sum(seller_share) - sum(delivery_income), 2) as commission_revenue,
    round(sum(gross_sales) - sum(seller_share), 2) as total_revenue,
    round(sum(partner_fee) + sum(delivery_cost), 2) as total_costs,
    round(sum(gross_sales) - sum(seller_share) - (sum(partner_fee) + sum(delivery_cost)), 2) as gross_profit
from sales
left join sellers using (order_date, marketplace)
group by 1, 2
