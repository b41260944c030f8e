select price_date, price
from {{ ref('raw_meshnet_prices') }}
