select receipt_id, sku, arrived_on, quantity
from {{ ref('raw_cellar_goods_in') }}
