select price_date, asset_ref, symbol, price
from {{ ref('raw_vault_prices') }}
