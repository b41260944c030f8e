select
    l.line_id,
    o.order_id,
    o.ordered_on,
    o.payment_status,
    a.title,
    sum(if(l.is_parcel_cover, 0, l.units)) over (partition by o.order_id) as order_goods_units,
    max(if(l.is_parcel_cover, 0, a.list_price)) over (partition by o.order_id) * order_goods_units as order_gross_goods,
    sum(if(l.is_parcel_cover, l.unit_price * l.units, 0)) over (partition by o.order_id) as order_gross_cover,
    o.postage as order_gross_postage,
    order_gross_goods + order_gross_cover + order_gross_postage as order_gross_total,
    l.unit_price,
    coalesce(a.list_price, l.unit_price) as line_list_price,
    l.units,
    line_list_price * l.units as line_gross,
    (line_list_price - l.unit_price) * l.units as line_discount
from {{ ref('mwulk_orders') }} o
left join {{ ref('mwulk_order_lines') }} l on o.order_id = l.order_id
left join {{ ref('mwulk_articles') }} a on l.article_id = a.article_id
