with daily as (
    select sold_on, sku, sum(quantity) as quantity from {{ ref('stg_linen_sale_lines') }} group by 1, 2
),
products as (
    select sku, product_name, brand
    from {{ ref('stg_linen_products') }}
    group by 1, 2, 3
)
select
    days.report_date, products.sku, products.product_name, products.brand,
    sum(daily.quantity) as quantity_last_4_weeks
from products
cross join {{ ref('stg_linen_report_days') }} as days
left join daily
    on products.sku = daily.sku and daily.sold_on between days.report_date - 27 and days.report_date
group by 1, 2, 3, 4
