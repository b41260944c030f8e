select item_id, attr4, attr5, copies
from {{ ref('raw_bookshop_stock') }}
