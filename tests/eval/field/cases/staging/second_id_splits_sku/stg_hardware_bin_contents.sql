select bin_entry_id, stock_item_id, stock_state, quantity
from {{ ref('raw_hardware_bin_contents') }}
