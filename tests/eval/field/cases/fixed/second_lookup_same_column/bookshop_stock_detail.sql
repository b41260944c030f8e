select stock.item_id, stock.copies, sections.label as section, shelves.label as shelf
from {{ ref('stg_bookshop_stock') }} as stock
left join {{ ref('stg_book_sections') }} as sections on stock.attr4 = sections.code
left join {{ ref('stg_book_shelves') }} as shelves on stock.attr5 = shelves.code
