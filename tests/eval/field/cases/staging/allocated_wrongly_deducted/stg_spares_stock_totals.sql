select part_id, store_id, on_hand, allocated, not_available, on_order
from {{ ref('raw_spares_stock_totals') }}
