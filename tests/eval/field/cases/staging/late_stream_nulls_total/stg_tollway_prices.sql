select price_date, price
from {{ ref('raw_tollway_prices') }}
