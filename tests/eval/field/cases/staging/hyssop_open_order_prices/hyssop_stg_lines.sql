select line_id, order_id, book_id, storefront, quantity,
    cast(coalesce(amount, 0) as decimal(10, 2)) as amount
from {{ ref('hyssop_raw_lines') }}
