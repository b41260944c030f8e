select price_date, price
from {{ ref('raw_sprintnet_prices') }}
