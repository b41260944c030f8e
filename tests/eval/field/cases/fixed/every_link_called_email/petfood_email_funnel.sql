with email_clicks as (
    select *, lead(opened_at) over (partition by device_id order by opened_at) as next_opened_at
    from {{ ref('stg_petfood_link_opens') }}
    where utm_medium = 'email'
)
select
    cast(clicks.opened_at as date) as event_date, 'email' as source,
    count(distinct clicks.event_id) as clicks, count(orders.order_id) as orders,
    round(coalesce(sum(orders.amount), 0), 2) as revenue
from email_clicks as clicks
left join {{ ref('stg_petfood_orders') }} as orders
    on clicks.device_id = orders.device_id
    and orders.ordered_at >= clicks.opened_at
    and orders.ordered_at < coalesce(clicks.next_opened_at, clicks.opened_at + interval 30 minute)
group by 1, 2
