with opens as (
    select *, lead(opened_at) over (partition by device_id, record_id order by opened_at) as next_opened_at
    from {{ ref('stg_vinyl_tip_opens') }}
),
converted as (
    select distinct opens.open_id
    from opens
    inner join {{ ref('stg_vinyl_basket_adds') }} as adds
        on opens.device_id = adds.device_id
        and opens.record_id = adds.record_id
        and adds.added_at >= opens.opened_at
        and adds.added_at < coalesce(opens.next_opened_at, opens.opened_at + interval 30 minute)
)
select
    cast(opens.opened_at as date) as event_date, opens.screen, opens.widget,
    count(*) as opens, count(converted.open_id) as basket_adds
from opens
left join converted on opens.open_id = converted.open_id
group by 1, 2, 3
