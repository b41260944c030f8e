select sku, on_hand, unit_cost
from {{ ref('raw_cellar_balances') }}
