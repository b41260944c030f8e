select distinct
    id as book_id,
    title,
    genre,
    pages
from {{ source('shop', 'books') }}
