select
    id as line_id,
    order_id,
    book_id,
    cast(quantity as integer) as quantity,
    {{ to_euros('price_cents') }} as price
from {{ source('shop', 'order_lines') }}
