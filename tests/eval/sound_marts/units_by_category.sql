select p.category, sum(i.quantity) as units, count(distinct i.order_id) as distinct_orders
from {{ ref('stg_order_items') }} i
join {{ ref('stg_products') }} p using (sku)
group by p.category
