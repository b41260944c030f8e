with pages as (
    select page_id, platform, shown_on, category_id is null as is_search
    from {{ ref('stg_artshop_result_pages') }}
)
select
    pages.shown_on, pages.platform,
    case when pages.is_search then 'search' else 'catalogue' end as page_kind,
    count(distinct pages.page_id) as pages, count(distinct opens.page_id) as pages_with_an_open
from pages
left join {{ ref('stg_artshop_result_opens') }} as opens on pages.page_id = opens.page_id
group by 1, 2, 3
