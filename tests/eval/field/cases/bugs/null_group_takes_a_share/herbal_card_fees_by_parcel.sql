with parcel_sales as (
    select order_id, parcel_id, sum(case when posting_kind in ('goods', 'service_fee') then amount else 0 end) as sales
    from {{ ref('stg_herbal_postings') }}
    group by 1, 2
),
order_sales as (
    select order_id, sum(sales) as sales from parcel_sales group by 1
)
select
    fees.order_id, parcel_sales.parcel_id,
    round(fees.amount * parcel_sales.sales / nullif(order_sales.sales, 0), 4) as card_fee
from {{ ref('stg_herbal_postings') }} as fees
inner join parcel_sales on fees.order_id = parcel_sales.order_id
inner join order_sales on fees.order_id = order_sales.order_id
where fees.parcel_id is null and fees.posting_kind = 'card_fee'
