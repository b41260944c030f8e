select quote_name, quoted_on, price_per_kilo
from {{ ref('raw_scrap_market_quotes') }}
