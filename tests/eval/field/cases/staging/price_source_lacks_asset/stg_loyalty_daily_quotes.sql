select asset, quote_date, decimals, price
from {{ ref('raw_loyalty_daily_quotes') }}
