select item_id, crate_id, handling_class
from {{ ref('raw_freight_crate_items') }}
