with previews as (
    select *, lead(shown_at) over (partition by device_id, product_id order by shown_at) as next_shown_at
    from {{ ref('stg_seedshop_previews') }}
),
preview_adds as (
    select previews.preview_id, min(adds.added_at) as added_at
    from previews
    inner join {{ ref('stg_seedshop_basket_adds') }} as adds
        on previews.device_id = adds.device_id
        and previews.product_id = adds.product_id
        and adds.added_at >= previews.shown_at
        and adds.added_at < coalesce(previews.next_shown_at, previews.shown_at + interval 30 minute)
    where adds.widget not in ('suggested', 'bought_before')
    group by 1
)
select
    cast(previews.shown_at as date) as event_date, previews.product_id,
    count(*) as previews, count(preview_adds.preview_id) as basket_adds
from previews
left join preview_adds on previews.preview_id = preview_adds.preview_id
group by 1, 2
