select post_id, author_id, posted_at, client
from {{ ref('raw_forum_posts') }}
