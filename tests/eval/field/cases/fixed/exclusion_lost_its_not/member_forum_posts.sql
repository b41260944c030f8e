select
    post_id, author_id, posted_at, client,
    row_number() over (partition by author_id order by posted_at, post_id) as author_post_number
from {{ ref('stg_forum_posts') }}
where author_id is not null
    and not (
        (lower(client) like '%autoposter%' or lower(client) like '%script%' or lower(client) like '%scraper%')
        and client is not null
    )
