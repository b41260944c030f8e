select token, price_hour, price
from {{ ref('raw_barter_hourly_prices') }}
