select add_id, device_id, product_id, added_at, widget
from {{ ref('raw_seedshop_basket_adds') }}
