select asset, quote_hour, decimals, price
from {{ ref('raw_loyalty_hourly_quotes') }}
