select item_id, item_name, unit_cost
from {{ ref('raw_carton_items') }}
