select price_date, product_group, meter, hourly_price
from {{ ref('raw_studio_price_sheet') }}
