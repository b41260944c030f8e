select
    b.genre,
    sum(l.quantity) as copies
from {{ ref('stg_order_lines') }} as l
inner join {{ ref('stg_books') }} as b on l.book_id = b.book_id
group by 1
