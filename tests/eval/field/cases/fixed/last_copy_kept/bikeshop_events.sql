with numbered as (
    select
        *,
        row_number() over (partition by event_id order by collected_at) as copy_no,
        count(*) over (partition by event_id) as copies
    from {{ ref('stg_bikeshop_collected_events') }}
)
select events.event_id, events.session_id, events.collected_at, events.action, products.product_id
from numbered as events
left join {{ ref('stg_bikeshop_event_products') }} as products
    on events.event_id = products.event_id and events.collected_at = products.collected_at
where events.copy_no = 1
